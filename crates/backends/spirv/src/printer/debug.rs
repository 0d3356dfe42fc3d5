//! The source text, and the line of each instruction.

use chiaro_diagnostic::LineIndex;
use chiaro_ir::Span;
use spirv::{Op, SourceLanguage};

use super::{Id, Printer};
use crate::Source;

/// How many bytes of the source go in one instruction, which has at most 65,535 words.
const CHUNK: usize = 4 * 65_000;

pub(super) struct Lines<'m> {
    source: &'m str,
    index: LineIndex<'m>,
    file: Id,
    /// The block and line of the last `OpLine`, which holds to the end of that block.
    last: (Id, u32),
}

impl<'m> Printer<'m> {
    pub(super) fn source(&mut self, source: &'m Source) {
        let (file, out) = (self.new_id(), &mut self.out.names);
        // A zero would end the string early.
        out.push_string(Op::String, &[file], &source.name().replace('\0', " "), &[]);
        let text = source.text().replace('\0', " ");
        let (first, mut rest) = text.split_at(text.floor_char_boundary(CHUNK));
        out.push_string(Op::Source, &[SourceLanguage::WGSL as u32, 100, file], first, &[]);
        while !rest.is_empty() {
            let (chunk, more) = rest.split_at(rest.floor_char_boundary(CHUNK));
            out.push_string(Op::SourceContinued, &[], chunk, &[]);
            rest = more;
        }
        self.lines = Some(Lines {
            source: source.text(),
            index: LineIndex::new(source.text()),
            file,
            last: (0, 0),
        });
    }

    pub(super) fn line(&mut self, span: Span) {
        let Some(lines) = self
            .lines
            .as_mut()
            .filter(|lines| span != Span::NONE && (span.start() as usize) < lines.source.len())
        else {
            return;
        };
        let line = lines.index.line(span.start());
        if std::mem::replace(&mut lines.last, (self.label, line)) != (self.label, line) {
            let column = span.start() - lines.index.line_range(span.start()).start as u32 + 1;
            self.out.body.push(Op::Line, &[lines.file, line, column]);
        }
    }
}
