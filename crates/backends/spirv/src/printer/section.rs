//! The encoding of instructions.

use spirv::Op;

#[derive(Default)]
pub(super) struct Section {
    pub(super) words: Vec<u32>,
    /// An instruction had more words than its first word can count.
    pub(super) overflowed: bool,
}

impl Section {
    #[inline(always)]
    fn first_word(&mut self, op: Op, operands: usize) -> u32 {
        self.overflowed |= operands >= usize::from(u16::MAX);
        (operands as u32 + 1) << 16 | op as u32
    }

    #[inline(always)]
    pub(super) fn push(&mut self, op: Op, operands: &[u32]) {
        self.push_with(op, &[], operands);
    }

    /// Most instructions are short, and are written in one move.
    #[inline(always)]
    pub(super) fn push_with(&mut self, op: Op, first: &[u32], rest: &[u32]) {
        let head = self.first_word(op, first.len() + rest.len());
        match (first, rest) {
            ([], &[a]) => self.words.extend([head, a]),
            ([], &[a, b]) | (&[a], &[b]) => self.words.extend([head, a, b]),
            ([], &[a, b, c]) | (&[a, b], &[c]) => self.words.extend([head, a, b, c]),
            ([], &[a, b, c, d]) | (&[a, b], &[c, d]) => self.words.extend([head, a, b, c, d]),
            _ => self.push_long(head, first, rest),
        }
    }

    #[inline(never)]
    fn push_long(&mut self, head: u32, first: &[u32], rest: &[u32]) {
        self.words.push(head);
        first.iter().chain(rest).for_each(|&word| self.words.push(word));
    }

    pub(super) fn push_string(&mut self, op: Op, before: &[u32], text: &str, after: &[u32]) {
        let (whole, rest) = text.as_bytes().as_chunks();
        let head = self.first_word(op, before.len() + whole.len() + 1 + after.len());
        self.words.push(head);
        before.iter().for_each(|&word| self.words.push(word));
        whole.iter().for_each(|&bytes| self.words.push(u32::from_le_bytes(bytes)));
        // The last word always has room for the terminating zero.
        self.words.push(rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
        after.iter().for_each(|&word| self.words.push(word));
    }
}
