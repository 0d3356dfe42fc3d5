//! The source text that a binary carries, and the line that each instruction comes from.
//!
//! Both `OpLine` and `NonSemantic.Shader.DebugInfo.100` are read. Damage here loses a line, and no more.

use chiaro_diagnostic::Source;
use chiaro_ir::{Diagnostic, Module, Span};
use rspirv::spirv::Op;
use rustc_hash::FxHashMap;

use super::{Binary, Id, Inst, first};

const DEBUG_INFO: &str = "NonSemantic.Shader.DebugInfo.100";
const DEBUG_SOURCE: u32 = 35;
const DEBUG_SOURCE_CONTINUED: u32 = 102;
const DEBUG_LINE: u32 = 103;
const DEBUG_NO_LINE: u32 = 104;

/// Where the instructions of a binary come from.
#[derive(Default)]
pub(crate) struct Lines {
    pub(crate) source: Option<Source>,
    files: Vec<File>,
    /// From each of these offsets on, the index of the file and the line in it.
    marks: Vec<(u32, Option<(usize, u32)>)>,
}

struct File {
    name: String,
    text: String,
    /// The span of each line, by the number that the compiler gave it.
    lines: FxHashMap<u32, Span>,
}

/// What the sweep has met so far.
#[derive(Default)]
struct Sweep<'b> {
    lines: Lines,
    strings: FxHashMap<Id, Inst<'b>>,
    numbers: FxHashMap<Id, u32>,
    /// The index of each file, by the id of its name or of its `DebugSource`.
    files: FxHashMap<Id, usize>,
    /// The file whose text came last.
    last_text: Option<usize>,
    debug_info: Option<Id>,
}

impl Lines {
    pub(crate) fn of(binary: &Binary) -> Self {
        let mut sweep = Sweep::default();
        binary.instructions().for_each(|inst| _ = sweep.instruction(binary, inst));
        let mut lines = sweep.lines;
        for file in lines.files.iter_mut().filter(|file| !file.text.is_empty()) {
            let (name, text) = (file.name.as_str().into(), file.text.as_str().into());
            let start = match &mut lines.source {
                Some(source) => source.push(name, text),
                None => {
                    lines.source = Some(Source::shared(name, text));
                    0
                }
            };
            file.number_lines(start);
        }
        lines
    }

    fn line_at(&self, at: u32) -> Option<(&File, u32)> {
        let mark = self.marks.partition_point(|mark| mark.0 <= at).checked_sub(1)?;
        self.marks[mark].1.map(|(file, line)| (&self.files[file], line))
    }

    /// The line of source text for a span of words.
    fn text_span(&self, words: Span) -> Span {
        let line = self.line_at(words.start()).and_then(|(file, line)| file.lines.get(&line));
        line.copied().unwrap_or(Span::NONE)
    }

    /// Turns every span of a module from words into source text, or else into none.
    pub(crate) fn relocate(&self, module: &mut Module) {
        module.map_spans(
            |span| if self.source.is_some() { self.text_span(span) } else { Span::NONE },
        );
    }

    /// Makes a diagnostic about a word say which word that is, and which line it comes from.
    pub(crate) fn explain(&self, binary: Option<&Binary>, error: Diagnostic) -> Diagnostic {
        let words = error.span();
        if words.is_none() {
            return error;
        }
        let (at, span) = (words.start(), self.text_span(words));
        let mut note = format!("at word {at} of the SPIR-V");
        if let Some(inst) = binary.and_then(|it| it.instructions().find(|inst| inst.at == at)) {
            note += &format!(", in `Op{:?}`", inst.op);
        }
        if let Some((file, line)) = self.line_at(at).filter(|_| span.is_none()) {
            note += &format!(", which comes from {}:{line}", file.name);
        }
        error.at(span).with_note(note)
    }
}

impl File {
    /// Finds the lines, and follows `#line` directives as the compiler did.
    fn number_lines(&mut self, mut offset: u32) {
        let mut number = 1u32;
        for line in self.text.split_inclusive('\n') {
            let start = offset + (line.len() - line.trim_start().len()) as u32;
            self.lines.insert(number, Span::new(start, start + line.trim().len() as u32));
            let given = line.strip_prefix("#line ").and_then(|rest| rest.trim().parse().ok());
            number = given.unwrap_or(number.saturating_add(1));
            offset += line.len() as u32;
        }
    }
}

impl<'b> Sweep<'b> {
    fn instruction(&mut self, binary: &Binary, inst: Inst<'b>) -> Option<()> {
        let text = |operand| Some(binary.string(inst, operand).ok()?.0);
        match (inst.op, inst.operands) {
            (Op::String, &[id, ..]) => _ = self.strings.insert(id, inst),
            (Op::Constant, &[_, id, number]) if self.debug_info.is_some() => {
                self.numbers.insert(id, number);
            }
            (Op::ExtInstImport, &[id, ..]) if text(1)? == DEBUG_INFO => self.debug_info = Some(id),
            (Op::Source, &[_, _, name, ..]) => {
                let file = self.file(binary, name)?;
                self.start_text(file, &text(3)?);
            }
            (Op::SourceContinued, _) => self.lines.files[self.last_text?].text += &text(0)?,
            (Op::Line, &[name, line, _]) => {
                let file = self.file(binary, name)?;
                self.lines.marks.push((inst.at, Some((file, line))));
            }
            (Op::NoLine | Op::FunctionEnd, _) => self.lines.marks.push((inst.at, None)),
            (Op::ExtInst, &[_, _, set, ..]) if Some(set) == self.debug_info => {
                self.debug_instruction(binary, inst)?;
            }
            _ => {}
        }
        Some(())
    }

    fn debug_instruction(&mut self, binary: &Binary, inst: Inst<'b>) -> Option<()> {
        let [_, id, _, number] = first(inst.operands).ok()?;
        match (number, &inst.operands[4..]) {
            (DEBUG_SOURCE, &[name, ref text @ ..]) => {
                let file = self.file(binary, name)?;
                self.files.insert(id, file);
                let text = self.take_string(binary, *text.first()?)?;
                self.start_text(file, &text);
            }
            (DEBUG_SOURCE_CONTINUED, &[text]) => {
                let text = self.take_string(binary, text)?;
                self.lines.files[self.last_text?].text += &text;
            }
            (DEBUG_LINE, &[source, line, ..]) => {
                let place = (*self.files.get(&source)?, *self.numbers.get(&line)?);
                self.lines.marks.push((inst.at, Some(place)));
            }
            (DEBUG_NO_LINE, _) => self.lines.marks.push((inst.at, None)),
            _ => {}
        }
        Some(())
    }

    /// A string can be taken only once, so that all the text is no larger than the binary.
    fn take_string(&mut self, binary: &Binary, id: Id) -> Option<String> {
        Some(binary.string(self.strings.remove(&id)?, 1).ok()?.0.into_owned())
    }

    fn file(&mut self, binary: &Binary, name: Id) -> Option<usize> {
        if !self.files.contains_key(&name) {
            let (text, lines) = Default::default();
            let file = File { name: self.take_string(binary, name)?, text, lines };
            self.files.insert(name, self.lines.files.len());
            self.lines.files.push(file);
        }
        self.files.get(&name).copied()
    }

    fn start_text(&mut self, file: usize, text: &str) {
        // What glslang puts before the text would shift the numbers that messages show.
        let own =
            text.strip_prefix("// OpModuleProcessed").and_then(|it| it.split_once("#line 1\n"));
        self.lines.files[file].text = own.map_or(text, |(_, own)| own).to_owned();
        self.last_text = Some(file);
    }
}
