//! The result of checking an expression.

use chiaro_ir::{Swizzle, Type, Value};

/// When an expression's value is known, from the earliest to the latest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    /// At shader creation.
    Const,
    /// At pipeline creation.
    Override,
    /// Only when the shader runs.
    Runtime,
}

/// A checked expression: a value, or a reference to memory (WGSL § Reference and Pointer Types).
#[derive(Clone, Copy)]
pub(super) struct Operand {
    /// The IR has no references, so for a reference this is the pointer to the same memory.
    pub(super) value: Value,
    /// The type of `value`.
    pub(super) ty: Type,
    pub(super) phase: Phase,
    pub(super) is_reference: bool,
    /// For a reference to some components of a vector, which ones (§ Swizzle View Types). `value`
    /// then points to the whole vector.
    pub(super) view: Option<Swizzle>,
}

impl Operand {
    pub(super) fn new(value: Value, ty: Type, phase: Phase) -> Self {
        Self { value, ty, phase, is_reference: false, view: None }
    }

    pub(super) fn reference(pointer: Value, ty: Type) -> Self {
        Self::new(pointer, ty, Phase::Runtime).with_reference(true)
    }

    pub(super) fn with_reference(self, is_reference: bool) -> Self {
        Self { is_reference, ..self }
    }

    pub(super) fn with_view(self, view: Option<Swizzle>) -> Self {
        Self { view, ..self }
    }
}
