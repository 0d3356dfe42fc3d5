//! The two reasons to refuse a binary.
//!
//! Until [`read`](crate::read) returns, every span counts words of the binary, not bytes of a text.

use std::fmt::Display;

use chiaro_ir::Diagnostic;

pub(crate) type Result<T = (), E = Diagnostic> = std::result::Result<T, E>;

/// The binary breaks a rule of SPIR-V or of Vulkan.
#[cold]
pub(crate) fn invalid(fault: impl Display) -> Diagnostic {
    Diagnostic::error(format!("invalid SPIR-V: {fault}"))
}

/// The binary may be valid, but it needs something that the IR cannot say.
#[cold]
pub(crate) fn unsupported(what: impl Display) -> Diagnostic {
    Diagnostic::error(format!("Chiaro does not take {what}"))
}

/// Fails with [`invalid`] unless a rule holds.
pub(crate) fn require(holds: bool, fault: &str) -> Result {
    if holds { Ok(()) } else { Err(invalid(fault)) }
}

/// The variant of one of SPIR-V's enums that a word stands for.
pub(crate) fn decode<T>(from_u32: fn(u32) -> Option<T>, word: u32, what: &str) -> Result<T> {
    from_u32(word).ok_or_else(|| unsupported(format_args!("the {what} with the number {word}")))
}
