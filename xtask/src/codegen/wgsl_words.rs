//! The WGSL lexer's table of keywords and reserved words.

use std::fmt::Write;

use anyhow::Result;

use super::{lines, variant};

pub(super) fn generate(source: &str) -> Result<String> {
    let mut out =
        String::from("use super::Kind;\n\npub(super) const WORDS: &[(&str, Kind)] = &[\n");
    let mut reserved = false;
    for line in lines(source) {
        if line.starts_with('[') {
            reserved = line == "[reserved]";
            continue;
        }
        for word in line.split_whitespace() {
            writeln!(
                out,
                "    ({word:?}, Kind::{}),",
                if reserved { "Reserved".into() } else { variant(word) }
            )?;
        }
    }
    Ok(out + "    (\"_\", Kind::Underscore),\n];\n")
}
