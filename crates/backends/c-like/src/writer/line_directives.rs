//! `#line` directives, which lead a debugger from the text back to the shader.

use chiaro_diagnostic::{Source, SourceLines};
use chiaro_ir::Span;

use super::Writer;

/// What is needed to write a directive.
pub(super) struct Lines<'m> {
    index: SourceLines<'m>,
    /// For each file, what follows the line's number.
    files: Vec<String>,
    /// What comes before the line's number.
    start: &'static str,
}

impl<'m> Writer<'m> {
    /// Puts a `#line` before each statement, if there is a source. GLSL cannot have it `named`, so
    /// there several files are told apart by their numbers, each with its name in a comment.
    pub fn mark_lines(&mut self, source: Option<&'m Source>, named: bool) {
        self.lines = source.map(|source| {
            let files =
                source.files().iter().enumerate().map(|(number, file)| match escape(file.name()) {
                    name if named => format!(" \"{name}\""),
                    name if source.files().len() > 1 => format!(" {number} // \"{name}\""),
                    _ => String::new(),
                });
            Lines { index: SourceLines::new(source), files: files.collect(), start: "\n#line " }
        });
    }

    /// As [`mark_lines`](Self::mark_lines), with each directive in a comment, for a language that has none.
    pub fn comment_lines(&mut self, source: Option<&'m Source>) {
        self.mark_lines(source, true);
        if let Some(lines) = &mut self.lines {
            lines.start = "\n// #line ";
        }
    }

    #[cold]
    pub(super) fn line_directive(&mut self, span: Span) {
        if let Some(Lines { index, files, start }) = &self.lines
            && !span.is_none()
        {
            let ((file, lines, offset), mut digits) =
                (index.find(span.start()), itoa::Buffer::new());
            self.out.extend([start, digits.format(lines.line(offset)), &files[file]]);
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
