//! The WGSL lexer's `match` on keywords and reserved words.

use std::fmt::Write;

use anyhow::Result;

use super::{lines, variant};

const HEAD: &str = "use super::Kind;

/// Whether a word is a keyword, a reserved word or an identifier.
pub(super) fn classify(word: &[u8]) -> Kind {
    match word {
";

const TAIL: &str = "        [b'_'] => Kind::Underscore,
        [b'_', b'_', ..] => Kind::Reserved,
        _ => Kind::Identifier,
    }
}
";

pub(super) fn generate(source: &str) -> Result<String> {
    let mut out = String::from(HEAD);
    let mut is_reserved = false;
    for line in lines(source) {
        if line.starts_with('[') {
            is_reserved = line == "[reserved]";
            continue;
        }
        for word in line.split_whitespace() {
            let kind = if is_reserved { "Reserved".into() } else { variant(word) };
            writeln!(out, "        b{word:?} => Kind::{kind},")?;
        }
    }
    Ok(out + TAIL)
}
