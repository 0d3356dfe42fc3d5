//! String literals, which only the format of an `Op::Print` needs.

use std::fmt::Write;

use super::Writer;

impl Writer<'_> {
    /// Writes any text as a string literal of C, in ASCII.
    pub fn string(&mut self, text: &str) -> &mut Self {
        quote(text, &mut self.out);
        self
    }
}

fn quote(text: &str, out: &mut String) {
    out.push('"');
    for byte in text.bytes() {
        match byte {
            b'\n' => out.push_str("\\n"),
            b'\t' => out.push_str("\\t"),
            // Two question marks could start a trigraph.
            b'?' if out.ends_with('?') => out.push_str("\\?"),
            b'"' | b'\\' => out.extend(['\\', char::from(byte)]),
            b' '..=b'~' => out.push(char::from(byte)),
            // An octal escape ends after three digits, whereas a hexadecimal one would run on.
            _ => _ = write!(out, "\\{byte:03o}"),
        }
    }
    out.push('"');
}

#[test]
fn no_text_can_end_its_literal() {
    let mut out = String::new();
    quote("a\"b\\\n\t%u é1 ???/", &mut out);
    assert_eq!(out, r#""a\"b\\\n\t%u \303\2511 ?\?\?/""#);
}
