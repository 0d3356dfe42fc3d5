//! Finds the few directives of the preprocessor that the copies for glslang change.

use std::ops::Range;

/// A directive, whether or not a condition turns it off.
#[derive(Debug, PartialEq)]
pub(crate) struct Directive {
    /// Its bytes, from the `#`. A version goes to the end of its line, as does `#line`. The others end
    /// with their last word.
    pub(crate) range: Range<usize>,
    pub(crate) kind: Kind,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Kind {
    Version(u32),
    Include { name: String, is_quoted: bool },
    Line,
    PragmaOnce,
}

/// The directives of a text whose lines end in `\n` or `\r\n`, in order.
pub(crate) fn find(text: &str) -> Vec<Directive> {
    let (mut directives, mut start) = (Vec::new(), 0);
    for line in without_comments(text).split('\n') {
        let from = start + line.len() - line.trim_ascii_start().len();
        if let Some((kind, rest)) = parse(line.trim_ascii_start()) {
            directives.push(Directive { range: from..start + line.len() - rest.len(), kind });
        }
        start += line.len() + 1;
    }
    directives
}

/// The directive that a line starts with, and the rest of the line.
fn parse(line: &str) -> Option<(Kind, &str)> {
    let (name, rest) = word(line.strip_prefix('#')?);
    match name {
        "version" => Some((Kind::Version(word(rest).0.parse().ok()?), "")),
        "line" => Some((Kind::Line, "")),
        "pragma" => (word(rest).0 == "once").then(|| (Kind::PragmaOnce, word(rest).1)),
        "include" => {
            let rest = rest.trim_ascii_start();
            let (name, after) = match rest.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"')?,
                None => rest.strip_prefix('<')?.split_once('>')?,
            };
            Some((Kind::Include { name: name.into(), is_quoted: rest.starts_with('"') }, after))
        }
        _ => None,
    }
}

/// The word that comes next, and what follows it.
fn word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii_start();
    text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()))
}

pub(crate) fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The text with a space for each byte of a comment, a line continuation or a byte order mark. Each
/// line of the result is one line to the preprocessor.
fn without_comments(text: &str) -> String {
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        let (length, is_blank) = match rest.as_bytes() {
            [b'/', b'*', ..] => (rest[2..].find("*/").map_or(rest.len(), |end| end + 4), true),
            [b'/', b'/', ..] => (end_of_line(rest), true),
            [b'\\', b'\n', ..] => (2, true),
            [b'\\', b'\r', b'\n', ..] => (3, true),
            [b'"', ..] => match rest[1..].find(['"', '\n']) {
                Some(end) if rest[1 + end..].starts_with('"') => (end + 2, false),
                _ => (1, false),
            },
            _ => (first.len_utf8(), first == '\u{feff}'),
        };
        if is_blank {
            plain.extend(std::iter::repeat_n(' ', length));
        } else {
            plain += &rest[..length];
        }
        rest = &rest[length..];
    }
    plain
}

/// Where the first line ends that no backslash continues.
fn end_of_line(text: &str) -> usize {
    let mut ends = text.match_indices('\n').map(|(end, _)| end);
    ends.find(|&end| !text[..end].trim_end_matches('\r').ends_with('\\')).unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<&str> {
        find(text).into_iter().map(|directive| &text[directive.range]).collect()
    }

    #[test]
    fn a_directive_starts_its_line() {
        let text =
            "\u{feff}#version 450 core\n /* é\n */ # include \\\r\n<a> // b\r\nx #include \"c\"";
        assert_eq!(found(text), ["#version 450 core", "# include \\\r\n<a>"]);
    }

    #[test]
    fn comments_hide_directives() {
        let text =
            "/*\n#include \"a\"\n*/\n// b \\\n#include \"b\"\n#define C \\\n#include \"c\"\n/*/";
        assert_eq!(found(text), [""; 0]);
    }

    #[test]
    fn a_name_hides_comments() {
        let text = "#include \"a//b/*\"\n#pragma once\n#pragma onceover\n#include \"open\n#line 7";
        assert_eq!(found(text), ["#include \"a//b/*\"", "#pragma once", "#line 7"]);
    }
}
