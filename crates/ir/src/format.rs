//! The format string of [`Op::Print`](crate::Op::Print).

use crate::Scalar;

/// A part of a format string: plain text, or a conversion such as `%5.2f`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'t> {
    /// Text that is printed as it is. `%%` gives the text `%`.
    Text(&'t str),
    /// The place of the next argument.
    Conversion {
        /// The digits that give the least width, if any.
        width: &'t str,
        /// The digits after the point, if there is a point.
        precision: Option<&'t str>,
        /// The letters that end it, such as `u` or `lx`.
        specifier: &'t str,
    },
}

/// Each specifier that both Vulkan and Metal know, with the scalars that it prints.
const SPECIFIERS: [(&[&str], &[Scalar]); 5] = [
    (&["d", "i"], &[Scalar::I32]),
    (&["o", "u", "x", "X"], &[Scalar::U32]),
    (&["e", "E", "f", "F", "g", "G"], &[Scalar::F32, Scalar::F16, Scalar::F64]),
    (&["lu", "lx"], &[Scalar::U64]),
    (&["ld"], &[Scalar::I64]),
];

/// Each character that a string literal spells with a backslash, and the letter after that.
const ESCAPES: [(char, char); 4] = [('\n', 'n'), ('\t', 't'), ('"', '"'), ('\\', '\\')];

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

impl<'t> Piece<'t> {
    /// The pieces of a format string, or what is wrong with it.
    pub fn all_of(mut format: &'t str) -> Result<Vec<Self>, String> {
        if format.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')) {
            return Err("a format may hold no control character but `\\n` and `\\t`".into());
        }
        let mut pieces = Vec::new();
        while let Some((text, rest)) = format.split_once('%') {
            pieces.extend((!text.is_empty()).then_some(Self::Text(text)));
            let piece;
            (piece, format) = Self::after_percent(rest).ok_or_else(|| {
                let word = rest.split(' ').next().unwrap_or_default();
                format!("`%{word}` is not a conversion that every target knows")
            })?;
            pieces.push(piece);
        }
        pieces.extend((!format.is_empty()).then_some(Self::Text(format)));
        Ok(pieces)
    }

    /// The piece that starts with a `%` before this text, and the text after it.
    fn after_percent(text: &'t str) -> Option<(Self, &'t str)> {
        if let Some(rest) = text.strip_prefix('%') {
            return Some((Self::Text("%"), rest));
        }
        let (width, rest) = split_digits(text);
        let (precision, rest) = match rest.strip_prefix('.').map(split_digits) {
            Some((digits, rest)) => (Some(digits), rest),
            None => (None, rest),
        };
        let specifier =
            SPECIFIERS.iter().flat_map(|row| row.0).find(|it| rest.starts_with(**it))?;
        Some((Self::Conversion { width, precision, specifier }, &rest[specifier.len()..]))
    }

    /// The scalars that its argument may have, the usual one first. Plain text has none.
    pub fn scalars(self) -> &'static [Scalar] {
        let Self::Conversion { specifier, .. } = self else { return &[] };
        SPECIFIERS.iter().find(|row| row.0.contains(&specifier)).map_or(&[], |row| row.1)
    }
}

/// A format as a string literal of WGSL, with its quotes.
pub fn quote_format(format: &str) -> String {
    let spelled = format.chars().flat_map(|c| match ESCAPES.iter().find(|row| row.0 == c) {
        Some(row) => [Some('\\'), Some(row.1)],
        None => [Some(c), None],
    });
    format!("\"{}\"", spelled.flatten().collect::<String>())
}

/// Reads the string literal at the start of `text`, and returns the format and the literal's length.
/// `None` if it does not end on its line. A backslash that starts no escape stands for itself.
pub fn unquote_format(text: &str) -> Option<(String, usize)> {
    let mut rest = text.strip_prefix('"')?.chars();
    let mut format = String::new();
    loop {
        let escape = |row: &&(char, char)| {
            rest.as_str().starts_with(['\\']) && rest.as_str()[1..].starts_with(row.1)
        };
        if let Some(&(c, _)) = ESCAPES.iter().find(escape) {
            format.push(c);
            rest.nth(1);
            continue;
        }
        match rest.next()? {
            '"' => return Some((format, text.len() - rest.as_str().len())),
            '\n' | '\r' => return None,
            c => format.push(c),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_is_text_and_conversions() {
        let conversion =
            |width, precision, specifier| Piece::Conversion { width, precision, specifier };
        let pieces = Piece::all_of("a %5.2f%% %lxé").unwrap();
        let expected = [
            Piece::Text("a "),
            conversion("5", Some("2"), "f"),
            Piece::Text("%"),
            Piece::Text(" "),
            conversion("", None, "lx"),
            Piece::Text("é"),
        ];
        assert_eq!(pieces, expected);
        assert_eq!(pieces[4].scalars(), [Scalar::U64]);
        for wrong in ["%", "%s", "%n", "%v3f", "%l", "\0"] {
            assert!(Piece::all_of(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn quoting_is_undone() {
        let format = "a\"b\\n\n\té\\";
        let quoted = quote_format(format);
        assert_eq!(unquote_format(&(quoted.clone() + "\"x")), Some((format.into(), quoted.len())));
        assert_eq!(unquote_format(r#""\q""#), Some((r"\q".into(), 4)));
        assert_eq!([unquote_format("\"a\nb\""), unquote_format(r#""a\""#)], [None, None]);
    }
}
