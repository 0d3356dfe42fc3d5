//! The errors of a run.

use chiaro_ir::Diagnostic;

pub(crate) type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// The error for IR that [`Module::verify`](chiaro_ir::Module::verify) would refuse.
pub(crate) fn malformed() -> Diagnostic {
    Diagnostic::error("the interpreter met an operation whose operands do not fit it")
}
