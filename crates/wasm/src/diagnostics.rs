//! Diagnostics as JavaScript's editors take them.
//!
//! Those count UTF-16 code units, where Rust counts bytes and the command line code points. They also end
//! a line only at `\n`, `\r\n` or `\r`, while WGSL has five more line breaks.

use chiaro::{Diagnostic, Source, Span};
use serde::Serialize;

/// The texts that spans point into.
pub(crate) struct Texts {
    pub(crate) files: Source,
    /// The names of those that have lost a byte order mark. The caller's string still has it, so it counts
    /// in an offset. No editor shows it, so it does not count in a column.
    pub(crate) marked: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Message {
    severity: String,
    message: String,
    #[serde(flatten)]
    place: Place,
    labels: Vec<Label>,
    notes: Vec<String>,
    help: Option<String>,
    rendered: String,
}

#[derive(Serialize)]
struct Label {
    message: String,
    #[serde(flatten)]
    place: Place,
}

#[derive(Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Place {
    file: String,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    offset: usize,
    length: usize,
}

/// Where a text ends.
struct Position {
    line: usize,
    column: usize,
    offset: usize,
}

impl Texts {
    pub(crate) fn messages(&self, diagnostics: &[Diagnostic]) -> Vec<Message> {
        diagnostics.iter().map(|diagnostic| self.message(diagnostic)).collect()
    }

    fn message(&self, diagnostic: &Diagnostic) -> Message {
        let labels = diagnostic.labels().iter();
        Message {
            severity: diagnostic.severity().to_string(),
            message: diagnostic.message().into(),
            place: self.place(diagnostic.span()),
            labels: labels
                .map(|label| Label { message: label.message.clone(), place: self.place(label.span) })
                .collect(),
            notes: diagnostic.notes().into(),
            help: diagnostic.help().map(String::from),
            rendered: diagnostic.render_in(&self.files),
        }
    }

    fn place(&self, span: Span) -> Place {
        let (source, within) = self.files.locate(span);
        let (file, text) = (source.name().to_owned(), source.text());
        if span.is_none() {
            return Place { file, ..Place::default() };
        }
        let [start, end] = [within.start(), within.end().max(within.start())]
            .map(|offset| Position::after(&text[..text.floor_char_boundary(offset as usize)]));
        Place {
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            offset: start.offset + usize::from(self.marked.contains(&file)),
            length: end.offset - start.offset,
            file,
        }
    }
}

impl Position {
    fn after(text: &str) -> Self {
        let (mut position, mut last) = (Self { line: 1, column: 1, offset: 0 }, ' ');
        for c in text.chars() {
            position.offset += c.len_utf16();
            match c {
                '\n' if last == '\r' => {}
                '\n' | '\r' => (position.line, position.column) = (position.line + 1, 1),
                _ => position.column += c.len_utf16(),
            }
            last = c;
        }
        position
    }
}

#[test]
fn a_place_counts_as_editors_do() {
    let text = "a\r\nb\rc\u{2028}😀é here\nx";
    let start = text.find("here").unwrap() as u32;
    let texts = Texts { files: Source::new("a.wgsl", text), marked: vec!["a.wgsl".into()] };
    let file = String::from("a.wgsl");
    assert_eq!(
        texts.place(Span::new(start, start + 6)),
        Place { file, line: 3, column: 7, end_line: 4, end_column: 2, offset: 12, length: 6 }
    );
    assert_eq!(texts.place(Span::NONE).line, 0);
}
