//! The text in a file's bytes.

use chiaro_diagnostic::{Diagnostic, Location, Span};

/// Reads bytes as UTF-8, or as UTF-16 if they start with that byte order mark. The mark is dropped.
/// If they are damaged, the error points into the text.
pub fn decode(bytes: &[u8]) -> (String, Option<Diagnostic>) {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let error = is_damaged.then(|| {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0) as u32;
        Diagnostic::error(format!(
            "line {} is not valid {}",
            Location::of(&text, at).line,
            encoding.name()
        ))
        .at(Span::new(at, at.saturating_add(char::REPLACEMENT_CHARACTER.len_utf8() as u32)))
        .with_note("older encodings, and UTF-16 with no byte order mark, cannot be read")
        .with_help("save it as UTF-8")
    });
    (text.into_owned(), error)
}
