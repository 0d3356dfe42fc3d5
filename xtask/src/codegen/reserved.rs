//! A back end's reserved words, as the hash table of `chiaro_c_like::Reserved`.
//!
//! The definition is a list of words. `{a,b}` stands for each alternative, and a word that ends in `*`
//! reserves all that start with it.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

pub(super) fn generate(source: &str) -> Result<String> {
    let all: BTreeSet<String> =
        super::lines(source).flat_map(str::split_whitespace).flat_map(expand).collect();
    let prefixes: Vec<&str> = all.iter().filter_map(|word| word.strip_suffix('*')).collect();
    let mut table = vec![0; (2 * all.len()).next_power_of_two()];
    let mut text = String::new();
    for word in all.iter().filter(|word| !word.ends_with('*')) {
        let is_name = word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        ensure!(is_name && matches!(word.len(), 1..256), "`{word}` is no identifier");
        let mut at = hash(word) % table.len();
        while table[at] != 0 {
            at = (at + 1) % table.len();
        }
        table[at] = text.len() << 8 | word.len();
        text += word;
    }
    let text: Vec<_> = text.as_bytes().chunks(110).map(String::from_utf8_lossy).collect();
    let row = |row: &[usize]| row.iter().map(|entry| format!("{entry},")).collect::<String>();
    Ok(format!(
        "pub(crate) static RESERVED: chiaro_c_like::Reserved = chiaro_c_like::Reserved::new(\n    \
         &{prefixes:?},\n    \"{}\",\n    &[\n{}\n    ],\n);\n",
        text.join("\\\n"),
        table.chunks(32).map(row).collect::<Vec<_>>().join("\n"),
    ))
}

/// The same as `Reserved`'s.
fn hash(word: &str) -> usize {
    let head = word.bytes().take(16).rfold(0, |head, byte| head << 8 | u128::from(byte));
    let mixed = (head as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (head >> 64) as u64;
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as usize
}

fn expand(pattern: &str) -> Vec<String> {
    let choice =
        pattern.split_once('{').and_then(|(head, rest)| Some((head, rest.split_once('}')?)));
    let Some((head, (choices, tail))) = choice else { return vec![pattern.to_owned()] };
    choices.split(',').flat_map(|choice| expand(&format!("{head}{choice}{tail}"))).collect()
}

/// The same from the front end's definition file, of which it takes the first two sections.
pub(super) fn generate_wgsl(source: &str) -> Result<String> {
    let sections =
        source.split("\n[").filter_map(|section| section.trim_start_matches('[').split_once("]\n"));
    let words = sections.filter(|(name, _)| matches!(*name, "keywords" | "reserved"));
    generate(&words.map(|(_, words)| words).collect::<Vec<_>>().join("\n"))
}
