//! The texts that spans point into.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::{LineIndex, Location, Span};

/// The file or files that a shader came from. Clones share their texts.
///
/// The files lie end to end in one range of offsets, so a [`Span`] also tells which file it is in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    /// There is at least one.
    files: Arc<Vec<SourceFile>>,
}

/// One file of a [`Source`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourceFile {
    name: Arc<str>,
    text: Arc<str>,
    start: u32,
}

impl Default for Source {
    fn default() -> Self {
        Self::new("", "")
    }
}

impl Source {
    /// A source of one file. It copies the name and the text.
    pub fn new(name: &str, text: &str) -> Self {
        Self::shared(name.into(), text.into())
    }

    /// As [`new`](Self::new), without the copies.
    #[doc(hidden)]
    pub fn shared(name: Arc<str>, text: Arc<str>) -> Self {
        Self { files: Arc::new(vec![SourceFile { name, text, start: 0 }]) }
    }

    /// Adds a file after the others, and returns the offset of its first byte.
    #[doc(hidden)]
    pub fn push(&mut self, name: Arc<str>, text: Arc<str>) -> u32 {
        // The gap keeps an empty span at the end of a file in that file.
        let start = self.end().saturating_add(1);
        Arc::make_mut(&mut self.files).push(SourceFile { name, text, start });
        start
    }

    /// The same files, with this name for the first if it has none.
    #[doc(hidden)]
    #[must_use]
    pub fn or_named(mut self, name: &str) -> Self {
        if self.name().is_empty() {
            Arc::make_mut(&mut self.files)[0].name = name.into();
        }
        self
    }

    /// The offset just past the last file.
    pub fn end(&self) -> u32 {
        self.files.last().map_or(0, |last| last.start.saturating_add(last.text.len() as u32))
    }

    /// The name of the first file, which imports any others.
    pub fn name(&self) -> &str {
        self.files[0].name()
    }

    /// The text of the first file.
    pub fn text(&self) -> &str {
        self.files[0].text()
    }

    /// All files, in the order of their offsets.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The index among [`files`](Self::files) of the one that holds an offset.
    pub fn index_at(&self, offset: u32) -> usize {
        self.files.partition_point(|file| file.start <= offset) - 1
    }

    /// The file that holds a span, and the span within that file's text. [`Span::NONE`] is in the
    /// first file.
    pub fn locate(&self, span: Span) -> (&SourceFile, Span) {
        let file = &self.files[self.index_at(span.start())];
        (file, Span::new(span.start() - file.start, span.end().saturating_sub(file.start)))
    }
}

impl SourceFile {
    /// The name under which messages and debuggers show it, usually its path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The offset of its first byte among all files.
    #[doc(hidden)]
    pub fn start(&self) -> u32 {
        self.start
    }
}

/// Finds the files, lines and columns of many offsets in one [`Source`].
#[derive(Clone, Debug)]
pub struct SourceLines<'s> {
    source: &'s Source,
    /// For each file, its lines, once they have been needed.
    lines: Vec<OnceCell<LineIndex<'s>>>,
}

impl<'s> SourceLines<'s> {
    /// It reads no file until it is asked about one.
    pub fn new(source: &'s Source) -> Self {
        Self { source, lines: vec![OnceCell::new(); source.files.len()] }
    }

    /// The index of the file that holds an offset, that file's lines, and the offset within it.
    pub fn find(&self, offset: u32) -> (usize, &LineIndex<'s>, u32) {
        let at = self.source.index_at(offset);
        let file = &self.source.files[at];
        (at, self.lines[at].get_or_init(|| LineIndex::new(&file.text)), offset - file.start)
    }

    /// The line and column of an offset, in the file that holds it.
    pub fn location(&self, offset: u32) -> Location {
        let (_, lines, offset) = self.find(offset);
        lines.location(offset)
    }
}

#[test]
fn a_span_tells_its_file() {
    let mut source = Source::new("a.wesl", "const a = 1;");
    let start = source.push("b.wesl".into(), "\nconst b = 2;".into());
    assert_eq!((source.name(), source.text()), ("a.wesl", "const a = 1;"));
    let named = |span| (source.locate(span).0.name(), source.locate(span).1.range());
    assert_eq!(named(Span::new(12, 12)), ("a.wesl", 12..12));
    assert_eq!(named(Span::new(7, 8).shifted(start)), ("b.wesl", 7..8));
    assert_eq!(named(Span::NONE.shifted(start)), ("a.wesl", 0..0));
    assert_eq!(SourceLines::new(&source).location(start + 7), Location { line: 2, column: 7 });
}
