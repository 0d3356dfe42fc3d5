//! Byte ranges of a source text, and their lines and columns.

use std::ops::Range;

/// A range of bytes in the source text. For several files, see [`Source`](crate::Source).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The span of something that the source does not spell.
    pub const NONE: Self = Self { start: 0, end: 0 };

    /// The bytes from `start` up to, but not including, `end`.
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    /// The offset of the first byte.
    pub const fn start(self) -> u32 {
        self.start
    }

    /// The offset just past the last byte.
    pub const fn end(self) -> u32 {
        self.end
    }

    /// Whether this is [`Span::NONE`], and so points at nothing.
    pub const fn is_none(self) -> bool {
        self.end == 0
    }

    /// From the start of this span to the end of `last`.
    #[must_use]
    pub const fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// This span, or `other` if this is [`Span::NONE`].
    #[must_use]
    pub const fn or(self, other: Self) -> Self {
        if self.is_none() { other } else { self }
    }

    /// The same bytes of a text that starts at `offset`. [`Span::NONE`] stays as it is.
    #[doc(hidden)]
    #[must_use]
    #[inline]
    pub const fn shifted(self, offset: u32) -> Self {
        if self.is_none() {
            self
        } else {
            Self { start: self.start + offset, end: self.end + offset }
        }
    }

    /// The offsets as a range, to slice the source text with.
    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A line and a column, both from 1. Columns count Unicode code points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The line, from 1.
    pub line: u32,
    /// The number of code points before this place on its line, plus 1.
    pub column: u32,
}

impl Location {
    /// Where a byte offset lies. For many offsets in one text, use a [`LineIndex`].
    pub fn of(source: &str, offset: u32) -> Self {
        LineIndex::new(source).location(offset)
    }
}

/// The lines of a text, with the line breaks that WGSL defines (§ Blankspace and Line Breaks).
#[derive(Clone, Debug)]
pub struct LineIndex<'s> {
    source: &'s str,
    starts: Vec<usize>,
}

fn breaks_line(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

impl<'s> LineIndex<'s> {
    /// Finds the start of every line. A `\r\n` counts as one line break.
    pub fn new(source: &'s str) -> Self {
        let breaks =
            source.match_indices(breaks_line).filter(|&(at, _)| !source[at..].starts_with("\r\n"));
        let starts = std::iter::once(0).chain(breaks.map(|(at, text)| at + text.len())).collect();
        Self { source, starts }
    }

    /// The line, from 1, that holds a byte offset.
    pub fn line(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset as usize) as u32
    }

    /// The line and column of a byte offset. An offset past the end counts as the end.
    pub fn location(&self, offset: u32) -> Location {
        let line = self.line(offset);
        let before =
            self.starts[line as usize - 1]..self.source.floor_char_boundary(offset as usize);
        Location { line, column: self.source[before].chars().count() as u32 + 1 }
    }

    /// The bytes of the line that holds an offset, without its line break.
    pub fn line_range(&self, offset: u32) -> Range<usize> {
        let line = self.line(offset) as usize;
        let start = self.starts[line - 1];
        let end = self.starts.get(line).copied().unwrap_or(self.source.len());
        start..start + self.source[start..end].trim_end_matches(breaks_line).len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_wgsl_line_break_counts_once() {
        let source = "a\r\nb\rc\u{2028}é\u{b}éx";
        let place = Location::of(source, source.find('x').unwrap() as u32);
        assert_eq!((place.line, place.column), (5, 2));
        assert_eq!(LineIndex::new(source).line_range(0), 0..1);
    }

    #[test]
    fn spans_join_and_stand_in_for_none() {
        let first = Span::new(0, 4);
        let last = Span::new(7, 9);
        assert_eq!(first.to(last).range(), 0..9);
        assert_eq!([first.or(last), Span::NONE.or(last)], [first, last]);
    }

    #[test]
    fn an_offset_past_the_end_is_the_end() {
        assert_eq!(Location::of("ab", 99).column, 3);
    }
}
