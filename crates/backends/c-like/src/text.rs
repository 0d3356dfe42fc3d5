//! Text that grows by short pieces.
//!
//! A copy whose length is known only at run time is a call, and a branch on that length. So a short
//! piece is copied with the padding after it, in one move, and the padding is cut off again.

use chiaro_ir::{Scalar, Type};

/// How many bytes one move copies.
pub(crate) const WINDOW: usize = 16;

/// A piece of text of at most 15 bytes, which is quicker to write than a `&str` chosen at run time.
#[derive(Clone, Copy, Debug)]
pub struct Word([u8; WINDOW]);

impl Word {
    /// # Panics
    ///
    /// If the text has more than 15 bytes.
    pub const fn new(text: &str) -> Self {
        Self([0; WINDOW]).join(text)
    }

    pub(crate) const fn join(mut self, text: &str) -> Self {
        let (len, bytes) = (self.0[WINDOW - 1] as usize, self.0.split_at_mut(WINDOW - 1).0);
        bytes.split_at_mut(len).1.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        self.0[WINDOW - 1] += text.len() as u8;
        self
    }
}

/// The names of scalars, vectors and matrices, in a language that calls them `float`, `float3` and `float4x3`.
#[derive(Debug)]
pub struct TypeNames([Word; 64]);

impl TypeNames {
    /// From the names of `bool`, `i32`, `u32`, `f32` and `f16`.
    pub const fn new(scalars: [&str; 5]) -> Self {
        const SIZES: [&str; 5] = ["", "", "2", "3", "4"];
        let (mut names, mut at) = ([Word::new(""); 64], 0);
        while at < scalars.len() * 16 {
            let scalar =
                [Scalar::Bool, Scalar::I32, Scalar::U32, Scalar::F32, Scalar::F16][at / 16];
            let (columns, rows) = (at / 4 % 4 + 1, at % 4 + 1);
            let name = Word::new(scalars[at / 16]).join(SIZES[columns]);
            names[Type::vector(scalar, columns as u32).index()] = name;
            names[Type::matrix(scalar, columns as u32, rows as u32).index()] =
                name.join("x").join(SIZES[rows]);
            at += 1;
        }
        Self(names)
    }

    /// `None` for any other type.
    #[inline]
    pub fn get(&self, ty: Type) -> Option<&Word> {
        ty.scalar().and(self.0.get(ty.index()))
    }
}

/// Valid UTF-8 between calls of its methods.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Text(Vec<u8>);

impl Text {
    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self(Vec::with_capacity(bytes))
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    #[inline(always)]
    pub(crate) fn has_room(&self, bytes: usize) -> bool {
        self.0.capacity().wrapping_sub(self.0.len()) >= bytes
    }

    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, text: &[u8]) {
        self.0.extend_from_slice(text);
    }

    /// Adds the first `len` bytes of a window.
    #[inline(always)]
    pub(crate) fn push_start<const N: usize>(&mut self, window: &[u8; N], len: usize) {
        let end = self.0.len() + len;
        self.0.extend_from_slice(window);
        self.0.truncate(end);
    }

    #[inline(always)]
    pub(crate) fn push_word(&mut self, word: &Word) {
        self.push_start(&word.0, usize::from(word.0[WINDOW - 1]) % WINDOW);
    }

    #[inline]
    pub(crate) fn push_number(&mut self, number: u32) {
        if number < 10 { self.0.push(b'0' + number as u8) } else { self.push_digits(number) }
    }

    #[inline(never)]
    fn push_digits(&mut self, mut number: u32) {
        if number >= 100_000_000 {
            return self.push(itoa::Buffer::new().format(number).as_bytes());
        }
        let (mut digits, mut len) = (0, 0);
        while number > 0 {
            digits = digits << 8 | u64::from(b'0' + (number % 10) as u8);
            (number, len) = (number / 10, len + 1);
        }
        self.push_start(&digits.to_le_bytes(), len);
    }

    pub(crate) fn prepend(&mut self, [first, second]: [&[u8]; 2]) {
        let (had, added) = (self.0.len(), first.len() + second.len());
        self.0.reserve_exact(added);
        self.0.resize(had + added, 0);
        self.0.copy_within(..had, added);
        self.0[..first.len()].copy_from_slice(first);
        self.0[first.len()..added].copy_from_slice(second);
    }

    pub(crate) fn into_string(self) -> String {
        String::from_utf8(self.0)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }
}

#[test]
fn pieces_leave_no_padding() {
    let mut text = Text::default();
    for number in [0, 9, 10, 907, u32::MAX] {
        text.push_number(number);
        text.push_word(&Word::new(", é"));
    }
    assert_eq!(text.into_string(), "0, é9, é10, é907, é4294967295, é");
}
