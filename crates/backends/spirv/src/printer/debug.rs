//! What only debuggers read: the source text, the line of each instruction, and `debugPrintf`.

use chiaro_diagnostic::{SourceFile, SourceLines};
use chiaro_ir::{Span, Type, Value};
use spirv::{Op, SourceLanguage};

use super::{Id, Ids, Printer};
use crate::Source;

/// How many bytes of the source go in one instruction, which has at most 65,535 words.
const CHUNK: usize = 4 * 65_000;

/// The one instruction of the set `NonSemantic.DebugPrintf`.
const DEBUG_PRINTF: u32 = 1;

pub(super) struct Lines<'m> {
    source: &'m Source,
    index: SourceLines<'m>,
    /// The `OpString` with the name of each file.
    files: Vec<Id>,
    /// The block, file and line of the last `OpLine`, which holds to the end of that block.
    last: (Id, usize, u32),
}

impl<'m> Printer<'m> {
    pub(super) fn source(&mut self, source: &'m Source) {
        let files = source.files().iter().map(|file| self.source_file(file)).collect();
        self.lines =
            Some(Lines { source, index: SourceLines::new(source), files, last: (0, 0, 0) });
    }

    fn source_file(&mut self, file: &SourceFile) -> Id {
        let (id, out) = (self.new_id(), &mut self.out.names);
        // A zero would end the string early.
        out.push_string(Op::String, &[id], &file.name().replace('\0', " "), &[]);
        let text = file.text().replace('\0', " ");
        let (first, mut rest) = text.split_at(text.floor_char_boundary(CHUNK));
        out.push_string(Op::Source, &[SourceLanguage::WGSL as u32, 100, id], first, &[]);
        while !rest.is_empty() {
            let (chunk, more) = rest.split_at(rest.floor_char_boundary(CHUNK));
            out.push_string(Op::SourceContinued, &[], chunk, &[]);
            rest = more;
        }
        id
    }

    pub(super) fn print(&mut self, format: &str, args: &[Value]) -> Id {
        let set = self.printf_set.unwrap_or_else(|| self.new_id());
        self.printf_set = Some(set);
        let text = self.new_id();
        self.out.strings.push_string(Op::String, &[text], format, &[]);
        let mut operands = Ids::from_slice(&[set, DEBUG_PRINTF, text]);
        for &arg in args {
            // The validation layers read `%f` as 32 bits or more.
            let ty = self.module.type_of(arg);
            operands.push(self.convert(if ty == Type::F16 { Type::F32 } else { ty }, arg));
        }
        self.emit(Op::ExtInst, Type::VOID, &operands)
    }

    pub(super) fn line(&mut self, span: Span) {
        let Some(lines) = self
            .lines
            .as_mut()
            .filter(|lines| span != Span::NONE && span.start() < lines.source.end())
        else {
            return;
        };
        let (file, index, offset) = lines.index.find(span.start());
        let line = index.line(offset);
        if std::mem::replace(&mut lines.last, (self.label, file, line)) != (self.label, file, line)
        {
            let column = offset - index.line_range(offset).start as u32 + 1;
            self.out.body.push(Op::Line, &[lines.files[file], line, column]);
        }
    }
}
