//! `--depfile`: which files each result was made from, as rules of Make.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::console::{Console, Outcome};
use crate::{files, paths};

/// Writes one rule for each result, with the files that were read for it.
///
/// Each of those files also gets an empty rule. Without that, Make would stop once one is deleted.
pub(crate) fn write(
    path: &Path,
    rules: impl Iterator<Item = (PathBuf, Vec<PathBuf>)>,
    console: &Console,
) -> Outcome {
    let spell = |path: &Path, is_target| {
        let cannot = || {
            console.usage(format!(
                "a depfile cannot name {}, as Make would misread it",
                paths::shown(path)
            ))
        };
        escape(path, is_target).ok_or_else(cannot)
    };
    let rules: Vec<_> = rules.collect();
    let results: HashSet<_> = rules.iter().map(|(result, _)| result).collect();
    let (mut text, mut empty_rules, mut has_rule) = (String::new(), String::new(), results.clone());
    for (result, read) in &rules {
        text += &spell(result, true)?;
        text.push(':');
        let mut named = HashSet::new();
        let exists = |file: &&PathBuf| results.contains(file) || file.is_file();
        for file in read.iter().filter(|file| named.insert(*file)).filter(exists) {
            text.extend([" ", &spell(file, false)?]);
            if has_rule.insert(file) {
                empty_rules.extend([&spell(file, true)?, ":\n"]);
            }
        }
        text.push('\n');
    }
    files::write(Some(path), (text + &empty_rules).as_bytes(), console)
}

/// A path as one word of Make. `None` if it has a character that Make has no escape for.
fn escape(path: &Path, is_target: bool) -> Option<String> {
    let mut text = String::new();
    for c in path.to_str()?.chars() {
        match c {
            _ if std::path::is_separator(c) => text.push('/'),
            '$' => text.push_str("$$"),
            ' ' | '#' | ':' | '*' | '?' | '[' | '|' => text.extend(['\\', c]),
            '%' if is_target => text.extend(['\\', c]),
            _ if c.is_control() || matches!(c, ';' | '=' | '\\') => return None,
            _ => text.push(c),
        }
    }
    Some(text)
}

#[test]
fn a_name_stays_one_word() {
    assert_eq!(
        escape("my dir/#1 $(x):%.wesl".as_ref(), true).unwrap(),
        r"my\ dir/\#1\ $$(x)\:\%.wesl"
    );
    assert_eq!([escape("a\nb".as_ref(), false), escape("a;rm b".as_ref(), false)], [None, None]);
}
