//! Diagnostics as JavaScript's editors take them.
//!
//! Those count UTF-16 code units, where Rust counts bytes and the command line code points. They also end
//! a line only at `\n`, `\r\n` or `\r`, while WGSL has five more line breaks.

use chiaro::{Diagnostic, Source, Span};
use serde::Serialize;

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

/// The diagnostics, whose spans point into `files`.
pub(crate) fn messages(diagnostics: &[Diagnostic], files: &Source) -> Vec<Message> {
    diagnostics.iter().map(|diagnostic| message(diagnostic, files)).collect()
}

fn message(diagnostic: &Diagnostic, files: &Source) -> Message {
    let label =
        |it: &chiaro::Label| Label { message: it.message.clone(), place: place(it.span, files) };
    Message {
        severity: diagnostic.severity().to_string(),
        message: diagnostic.message().into(),
        place: place(diagnostic.span(), files),
        labels: diagnostic.labels().iter().map(label).collect(),
        notes: diagnostic.notes().into(),
        help: diagnostic.help().map(String::from),
        rendered: render(diagnostic, files),
    }
}

#[cfg(feature = "whole")]
fn render(diagnostic: &Diagnostic, files: &Source) -> String {
    diagnostic.render_in(files)
}

/// Only the first line. Drawing the source lines would make the small build 30 KB larger.
#[cfg(not(feature = "whole"))]
fn render(diagnostic: &Diagnostic, files: &Source) -> String {
    match place(diagnostic.span(), files) {
        Place { file, line: 0, .. } => format!("{file}: {diagnostic}\n"),
        Place { file, line, column, .. } => format!("{file}:{line}:{column}: {diagnostic}\n"),
    }
}

fn place(span: Span, files: &Source) -> Place {
    let (source, within) = files.locate(span);
    let (file, text) = (source.name().to_owned(), source.text());
    if span.is_none() {
        return Place { file, ..Place::default() };
    }
    let [start, end] = [within.start(), within.end().max(within.start())]
        .map(|offset| Position::after(&text[..text.floor_char_boundary(offset as usize)]));
    Place {
        file,
        line: start.line,
        column: start.column,
        end_line: end.line,
        end_column: end.column,
        offset: start.offset,
        length: end.offset - start.offset,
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
    let files = Source::new("a.wgsl", text);
    let file = String::from("a.wgsl");
    assert_eq!(
        place(Span::new(start, start + 6), &files),
        Place { file, line: 3, column: 7, end_line: 4, end_column: 2, offset: 11, length: 6 }
    );
    assert_eq!(place(Span::NONE, &files).line, 0);
}
