//! Byte offsets that are partly known at compile time.

use chiaro_ir::{Builder, Value};

/// A byte offset: a constant, plus perhaps a run-time multiple of `align`.
#[derive(Clone, Copy)]
pub struct Address {
    pub(crate) constant: u32,
    dynamic: Option<Value>,
    pub(crate) align: u32,
}

impl Address {
    /// The first byte of the variable.
    pub const START: Self = Self { constant: 0, dynamic: None, align: 1 << 31 };

    /// This offset plus a constant.
    #[must_use]
    pub fn plus(self, bytes: u32) -> Self {
        Self { constant: self.constant.wrapping_add(bytes), ..self }
    }

    pub(crate) fn plus_elements(self, b: &mut Builder, index: Value, stride: u32) -> Self {
        match b.module().as_u32(index) {
            Some(index) => self.plus(index.wrapping_mul(stride)),
            None => {
                // The largest power of two that divides the stride.
                let align = 1u32.unbounded_shl(stride.trailing_zeros());
                self.plus_bytes(b, b.mul(index, b.u32(stride)), align)
            }
        }
    }

    /// This offset plus a `u32` that is known to be a multiple of `align`.
    #[must_use]
    pub fn plus_bytes(self, b: &Builder, bytes: Value, align: u32) -> Self {
        let dynamic = Some(self.dynamic.map_or(bytes, |dynamic| b.add(dynamic, bytes)));
        Self { dynamic, align: self.align.min(align), ..self }
    }

    /// Builds the offset as a `u32`.
    pub fn bytes(self, b: &Builder) -> Value {
        match (self.dynamic, self.constant) {
            (None, constant) => b.u32(constant),
            (Some(dynamic), 0) => dynamic,
            (Some(dynamic), constant) => b.add(dynamic, b.u32(constant)),
        }
    }

    /// The offset divided by `size`, a power of two.
    pub(crate) fn quotient(self, b: &Builder, size: u32) -> Value {
        match self.dynamic {
            None => b.u32(self.constant / size),
            Some(_) => b.div(self.bytes(b), b.u32(size)),
        }
    }

    /// The index of the piece that this offset falls in, within a word of `count` pieces of `size`
    /// bytes.
    pub(crate) fn piece(self, b: &Builder, size: u32, count: u32) -> Value {
        match self.align >= size * count {
            true => b.u32(self.constant / size % count),
            false => b.and(self.quotient(b, size), b.u32(count - 1)),
        }
    }
}
