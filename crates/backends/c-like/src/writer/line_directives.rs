//! `#line` directives, which lead a debugger from the text back to the shader.

use chiaro_diagnostic::{LineIndex, Source};
use chiaro_ir::Span;

use super::Writer;

/// What is needed to write a directive.
pub(super) struct Lines<'m> {
    index: LineIndex<'m>,
    /// What follows the line's number: a space and the file's name in quotes, or nothing.
    file: String,
}

impl<'m> Writer<'m> {
    /// Puts a `#line` before each statement, if there is a source. GLSL cannot have it `named`.
    pub fn mark_lines(&mut self, source: Option<&'m Source>, named: bool) {
        self.lines = source.map(|source| Lines {
            index: LineIndex::new(source.text()),
            file: if named { format!(" \"{}\"", escape(source.name())) } else { String::new() },
        });
    }

    #[cold]
    pub(super) fn line_directive(&mut self, span: Span) {
        if let Some(Lines { index, file }) = &self.lines
            && !span.is_none()
        {
            let mut digits = itoa::Buffer::new();
            self.out.extend(["\n#line ", digits.format(index.line(span.start())), file]);
        }
    }
}

/// A file's name as the inside of a C string. Its separator is `/` on every system.
fn escape(name: &str) -> String {
    let mut text = String::new();
    for c in name.chars() {
        match c {
            '\\' => text.push('/'),
            '"' => text.push_str("\\\""),
            // Two question marks start a trigraph in C++14, on which MSL is based.
            '?' if text.ends_with('?') => text.push_str("\\?"),
            _ if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') => {
                text.extend(c.encode_utf8(&mut [0; 4]).bytes().map(|byte| format!("\\{byte:03o}")));
            }
            _ => text.push(c),
        }
    }
    text
}

#[test]
fn a_file_name_cannot_leave_its_quotes() {
    assert_eq!(escape("a\\b\"c?d??/\né\u{2028}"), r#"a/b\"c?d?\?/\012é\342\200\250"#);
}
