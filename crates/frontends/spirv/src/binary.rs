//! The words of a binary, and the instructions that they make.
//!
//! rspirv gives the enums and the grammar. Its parser is not used: it allocates for each instruction,
//! and it panics on a string that runs past the end of the binary.

mod capabilities;
mod decorations;
mod lines;
mod outline;

use std::borrow::Cow;
use std::sync::LazyLock;

use chiaro_ir::{Diagnostic, Span};
use rspirv::grammar::{INSTRUCTION_TABLE, OperandKind};
use rspirv::spirv::{MAGIC_NUMBER, Op};

use crate::refusal::{Result, invalid, unsupported};

pub(crate) use decorations::{Decorations, Flags as Decorated};
pub(crate) use lines::Lines;
pub(crate) use outline::{BasicBlock, Outline};

/// The number of something in the binary.
pub(crate) type Id = u32;

const HEADER_WORDS: u32 = 5;
const MAX_BYTES: usize = 128 << 20;
/// SPIR-V § Universal Limits.
const MAX_BOUND: u32 = 4_194_303;

/// What the grammar says about an opcode.
#[derive(Clone, Copy)]
struct Opcode {
    op: Op,
    /// Which operand is the id that it defines.
    result: Option<u8>,
}

/// By number. rspirv searches its own table from the start.
static OPCODES: LazyLock<Vec<Option<Opcode>>> = LazyLock::new(|| {
    let count = INSTRUCTION_TABLE.iter().map(|it| it.opcode as usize + 1).max().unwrap_or(0);
    let mut opcodes = vec![None; count];
    for inst in INSTRUCTION_TABLE.iter() {
        let result = inst.operands.iter().position(|it| it.kind == OperandKind::IdResult);
        opcodes[inst.opcode as usize] =
            Some(Opcode { op: inst.opcode, result: result.map(|at| at as u8) });
    }
    opcodes
});

/// A binary with a valid header.
pub(crate) struct Binary<'b> {
    words: Vec<u32>,
    opcodes: &'static [Option<Opcode>],
    /// The same words, little-endian, which is the order in which a word holds the bytes of a string.
    bytes: Cow<'b, [u8]>,
}

/// One instruction.
#[derive(Clone, Copy)]
pub(crate) struct Inst<'b> {
    /// The offset of its first word.
    pub(crate) at: u32,
    pub(crate) op: Op,
    /// All words after the first, so also its result's type and id.
    pub(crate) operands: &'b [u32],
}

pub(crate) fn word_span(at: u32) -> Span {
    Span::new(at, at + 1)
}

/// The first `N` operands, and the rest.
pub(crate) fn split<const N: usize>(operands: &[u32]) -> Result<([u32; N], &[u32])> {
    let (first, rest) =
        operands.split_first_chunk().ok_or_else(|| invalid("an instruction lacks an operand"))?;
    Ok((*first, rest))
}

/// The first `N` operands.
pub(crate) fn first<const N: usize>(operands: &[u32]) -> Result<[u32; N]> {
    Ok(split(operands)?.0)
}

impl<'b> Binary<'b> {
    pub(crate) fn new(bytes: &'b [u8]) -> Result<Self> {
        let is_swapped = bytes.starts_with(&MAGIC_NUMBER.to_be_bytes());
        if !is_swapped && !bytes.starts_with(&MAGIC_NUMBER.to_le_bytes()) {
            let error = Diagnostic::error("this is no SPIR-V binary, as it lacks the magic number");
            return Err(error
                .at(word_span(0))
                .with_help("if it is assembly, run `spirv-as` on it"));
        }
        if bytes.len() > MAX_BYTES {
            let error = unsupported(format_args!("a binary of more than {} MiB", MAX_BYTES >> 20));
            return Err(error.at(word_span(MAX_BYTES as u32 / 4)));
        }
        let (chunks, rest) = bytes.as_chunks::<4>();
        if !rest.is_empty() || chunks.len() < HEADER_WORDS as usize {
            return Err(invalid("the binary is cut short").at(word_span(chunks.len() as u32)));
        }
        let bytes = match is_swapped {
            true => chunks.iter().flat_map(|&[a, b, c, d]| [d, c, b, a]).collect(),
            false => Cow::Borrowed(bytes),
        };
        let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        let binary = Self { words, opcodes: &OPCODES, bytes };
        binary.check_header()?;
        Ok(binary)
    }

    fn check_header(&self) -> Result {
        let [_, major, minor, _] = self.words[1].to_be_bytes();
        if major != 1 || minor > 6 {
            return Err(unsupported(format_args!("SPIR-V {major}.{minor}")).at(word_span(1)));
        }
        if self.bound() > MAX_BOUND {
            let fault = format!("the ids run up to {}, and the limit is {MAX_BOUND}", self.bound());
            return Err(invalid(fault).at(word_span(3)));
        }
        Ok(())
    }

    /// All ids are below this.
    pub(crate) fn bound(&self) -> u32 {
        self.words[3]
    }

    /// How many words there are.
    pub(crate) fn len(&self) -> u32 {
        self.words.len() as u32
    }

    /// The instruction that starts at a word, if that is a whole and known one.
    #[inline(always)]
    pub(crate) fn get(&self, at: u32) -> Option<Inst<'_>> {
        let (&head, rest) = self.words.get(at as usize..)?.split_first()?;
        let operands = rest.get(..(head as usize >> 16).checked_sub(1)?)?;
        Some(Inst { at, op: (*self.opcodes.get(head as usize & 0xffff)?)?.op, operands })
    }

    /// Which operand is the id that an instruction defines.
    pub(crate) fn result_of(&self, op: Op) -> Option<usize> {
        self.opcodes[op as usize]?.result.map(usize::from)
    }

    /// As [`get`](Self::get), with the reason if there is none.
    #[inline(always)]
    pub(crate) fn inst(&self, at: u32) -> Result<Inst<'_>> {
        self.get(at).ok_or_else(|| self.why_not(at).at(word_span(at)))
    }

    #[cold]
    fn why_not(&self, at: u32) -> Diagnostic {
        match self.words.get(at as usize).map(|head| (head >> 16, head & 0xffff)) {
            Some((0, _)) => invalid("an instruction has a length of 0"),
            Some((length, opcode)) if at + length <= self.len() => {
                unsupported(format_args!("the instruction with the opcode {opcode}"))
            }
            _ => invalid("the binary is cut short"),
        }
    }

    /// All instructions, up to the first damaged one.
    pub(crate) fn instructions(&self) -> impl Iterator<Item = Inst<'_>> {
        std::iter::successors(self.get(HEADER_WORDS), |inst| self.get(inst.end()))
    }

    /// The string that starts at one of an instruction's operands, and the operands after it.
    pub(crate) fn string<'i>(
        &self,
        inst: Inst<'i>,
        operand: usize,
    ) -> Result<(Cow<'_, str>, &'i [u32])> {
        let bytes = self.bytes.get(4 * (inst.at as usize + 1 + operand)..4 * inst.end() as usize);
        let text = bytes.and_then(|bytes| std::ffi::CStr::from_bytes_until_nul(bytes).ok());
        let text = text.ok_or_else(|| inst.blame(invalid("a string has no end")))?;
        let rest = &inst.operands[operand + text.count_bytes() / 4 + 1..];
        Ok((text.to_str().map_or_else(|_| text.to_string_lossy(), Cow::Borrowed), rest))
    }
}

impl Inst<'_> {
    /// The offset of the next instruction.
    pub(crate) fn end(self) -> u32 {
        self.at + 1 + self.operands.len() as u32
    }

    /// Its first `N` operands.
    pub(crate) fn first<const N: usize>(self) -> Result<[u32; N]> {
        first(self.operands).map_err(|error| self.blame(error))
    }

    pub(crate) fn span(self) -> Span {
        word_span(self.at)
    }

    /// Places an error here, unless it has a place.
    #[cold]
    pub(crate) fn blame(self, error: Diagnostic) -> Diagnostic {
        let span = error.span().or(self.span());
        error.at(span)
    }
}

/// The error for an operation that the reader has no meaning for.
#[cold]
pub(crate) fn unknown(op: Op) -> Diagnostic {
    unsupported(format_args!("the instruction `Op{op:?}`"))
}
