//! The readers and writers that the declarations are built from. They are in `runtime.ts`,
//! with an empty line after each.
//!
//! Their names start with `$`, which no name in a shader can. A file gets only those that it uses, as
//! many projects forbid unused code.

use std::collections::BTreeSet;

const SOURCE: &str = include_str!("runtime.ts");

/// The declarations of these names, and of all that they need.
pub(super) fn declarations(wanted: &BTreeSet<String>) -> String {
    // A checkout may have any line endings.
    let source = SOURCE.replace('\r', "");
    let all: Vec<_> = source.trim_end().split("\n\n").collect();
    let mut wanted: Vec<_> = wanted.iter().map(String::as_str).collect();
    let mut taken = BTreeSet::new();
    while let Some(name) = wanted.pop() {
        let declares = |text: &&str| names_in(text).next() == Some(name);
        if let Some(at) = all.iter().position(declares).filter(|&at| taken.insert(at)) {
            wanted.extend(names_in(all[at]));
        }
    }
    taken.into_iter().flat_map(|at| [all[at], "\n\n"]).collect()
}

/// The names with `$` in some code. In a declaration, the first is the one that it declares.
pub(super) fn names_in(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| c != '$' && !c.is_alphanumeric()).filter(|word| word.starts_with('$'))
}
