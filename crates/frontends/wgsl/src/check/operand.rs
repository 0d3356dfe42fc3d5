//! What checking an expression gives.

use std::num::NonZeroU64;

use chiaro_ir::{Type, Value};

/// When an expression's value is known.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    Const = 1,
    Override = 2,
    Runtime = 3,
}

/// A checked expression.
// With just two fields it is passed in registers. Through memory, each return would stall the processor.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    /// For a reference, the type of the pointer.
    pub(super) ty: Type,
    /// The value's index in the high half, and in the low one the phase and [`REFERENCE`].
    rest: NonZeroU64,
}

const REFERENCE: u64 = 4;

impl Operand {
    #[inline(always)]
    pub(super) fn new(value: Value, ty: Type, phase: Phase) -> Self {
        Self::pack(ty, (value.index() as u64) << 32 | phase as u64)
    }

    #[inline(always)]
    pub(super) fn reference(pointer: Value, ty: Type) -> Self {
        Self::new(pointer, ty, Phase::Runtime).with_reference(true)
    }

    #[inline(always)]
    fn pack(ty: Type, rest: u64) -> Self {
        Self { ty, rest: NonZeroU64::new(rest).unwrap_or(NonZeroU64::MAX) }
    }

    #[inline(always)]
    pub(super) fn with_reference(self, is_reference: bool) -> Self {
        Self::pack(self.ty, self.rest.get() & !REFERENCE | if is_reference { REFERENCE } else { 0 })
    }

    #[inline(always)]
    pub(super) fn value(self) -> Value {
        Value::from_index((self.rest.get() >> 32) as usize)
    }

    #[inline(always)]
    pub(super) fn phase(self) -> Phase {
        match self.rest.get() & 3 {
            1 => Phase::Const,
            2 => Phase::Override,
            _ => Phase::Runtime,
        }
    }

    #[inline(always)]
    pub(super) fn is_reference(self) -> bool {
        self.rest.get() & REFERENCE != 0
    }
}
