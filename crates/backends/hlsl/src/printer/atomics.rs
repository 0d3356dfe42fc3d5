//! Atomic functions. Each `Interlocked` function is a statement, which gives the old value through
//! its last parameter.

use chiaro_c_like::{Dialect, Templates};
use chiaro_ir::{Builtin, Type, Value};

use super::Printer;

impl Printer<'_> {
    /// Writes a block that makes the call, and then assigns the variable of `inst`.
    pub(super) fn atomic(&mut self, inst: Value, function: Builtin, args: &[Value]) {
        let (Some((name, arguments)), &[pointer, ref operands @ ..]) =
            (interlocked(function), args)
        else {
            return self.w.lacks_function(inst, function);
        };
        let ty = self.module.type_of(operands.first().copied().unwrap_or(inst));
        // A buffer's methods work on unsigned words, except for the two where the sign matters.
        let is_word = self.is_storage(pointer)
            && !matches!(function, Builtin::AtomicMax | Builtin::AtomicMin);
        let scope = self.w.open_bare();
        self.w.line();
        self.template("$T wgsl_old;", if is_word { Type::U32 } else { ty }, &[]);
        self.w.line();
        if self.is_storage(pointer) {
            self.buffer_of(pointer);
            self.w.push("Interlocked").push(name).push("(");
            self.address(pointer);
        } else {
            self.w.push("Interlocked").push(name).push("(");
            self.argument(pointer);
        }
        self.template(arguments, ty, operands);
        self.w.push(", wgsl_old);");
        if function == Builtin::AtomicCompareExchangeWeak {
            let result = self.module.type_of(inst);
            self.w.line().name(inst).push(".").member_name(result, 0);
            self.template(" = $T(wgsl_old);", ty, &[]);
            self.w.line().name(inst).push(".").member_name(result, 1);
            self.template(" = $T(wgsl_old) == #0;", ty, operands);
        } else if function != Builtin::AtomicStore {
            self.w.line();
            self.template("$0 = $T(wgsl_old);", ty, &[inst]);
        }
        self.w.close(scope);
    }
}

/// What follows `Interlocked` in the name, and a template for the arguments after the pointer.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
fn interlocked(function: Builtin) -> Option<(&'static str, &'static str)> {
    use Builtin::*;
    Some(match function {
        AtomicLoad => ("Or", ", $S(0)"),
        AtomicStore | AtomicExchange => ("Exchange", ", $0"),
        AtomicAdd => ("Add", ", $0"),
        AtomicSub => ("Add", ", $S(0u - uint($0))"),
        AtomicMax => ("Max", ", $S($0)"),
        AtomicMin => ("Min", ", $S($0)"),
        AtomicAnd => ("And", ", $0"),
        AtomicOr => ("Or", ", $0"),
        AtomicXor => ("Xor", ", $0"),
        AtomicCompareExchangeWeak => ("CompareExchange", ", $0, $1"),
        _ => return None,
    })
}
