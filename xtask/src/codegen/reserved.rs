//! A back end's reserved words, as a `chiaro_c_like::Reserved`.
//!
//! The definition is a list of words. `{a,b}` stands for each alternative, and a word that ends in
//! `*` reserves all that start with it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

pub(super) fn generate(source: &str) -> Result<String> {
    let all: BTreeSet<String> =
        super::lines(source).flat_map(str::split_whitespace).flat_map(expand).collect();
    let mut words = BTreeMap::<_, Vec<_>>::new();
    let mut prefixes = BTreeMap::<_, Vec<_>>::new();
    for entry in &all {
        let word = entry.strip_suffix('*').unwrap_or(entry);
        let is_name = word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        ensure!(is_name && !word.is_empty(), "`{word}` is no identifier");
        if entry.ends_with('*') {
            prefixes.entry(&word[..1]).or_default().push(word);
        } else {
            words.entry((&word[..1], word.len())).or_default().push(word);
        }
    }
    let words = words.iter().map(|((first, len), list)| arm(&format!("(b'{first}', {len})"), list));
    let prefixes = prefixes.iter().map(|(first, list)| arm(&format!("b'{first}'"), list));
    Ok(format!(
        "use chiaro_c_like::Reserved;\n\npub(crate) static RESERVED: Reserved = Reserved {{\n    \
         words: {},\n    prefixes: {},\n}};\n",
        closure("first, length", words.collect()),
        closure("first", prefixes.collect()),
    ))
}

/// One arm of a `match`, which gives `words`.
fn arm(pattern: &str, words: &[&str]) -> String {
    let quoted =
        |row: &[&str]| Vec::from_iter(row.iter().map(|word| format!("{word:?}"))).join(", ");
    let longest = words.iter().map(|word| word.len()).max().unwrap_or(0);
    let rows = Vec::from_iter(words.chunks((90 / (longest + 4)).max(1)).map(quoted));
    format!("        {pattern} => &[{}],\n", rows.join(",\n            "))
}

/// A closure that matches its parameters against `arms`.
fn closure(parameters: &str, arms: String) -> String {
    if arms.is_empty() {
        return "|_| &[]".to_owned();
    }
    let matched = if parameters.contains(',') { &format!("({parameters})") } else { parameters };
    format!("|{parameters}| match {matched} {{\n{arms}        _ => &[],\n    }}")
}

/// All the words that a pattern with `{a,b}` stands for.
fn expand(pattern: &str) -> Vec<String> {
    let choice =
        pattern.split_once('{').and_then(|(head, rest)| Some((head, rest.split_once('}')?)));
    let Some((head, (choices, tail))) = choice else { return vec![pattern.to_owned()] };
    choices.split(',').flat_map(|choice| expand(&format!("{head}{choice}{tail}"))).collect()
}

/// As [`generate`], from the keywords and reserved words of the WGSL front end's definition file.
pub(super) fn generate_wgsl(source: &str) -> Result<String> {
    let sections =
        source.split("\n[").filter_map(|section| section.trim_start_matches('[').split_once("]\n"));
    let words = sections.filter(|(name, _)| matches!(*name, "keywords" | "reserved"));
    generate(&words.map(|(_, words)| words).collect::<Vec<_>>().join("\n"))
}
