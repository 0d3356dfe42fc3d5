//! Operators, conversions and calls.

use chiaro_c_like::{Dialect, Expressions, Precedence, Templates, is_change_of_sign};
use chiaro_ir::{BinaryOp, Function, Op, Type, Value};

use super::Printer;

impl Printer<'_> {
    #[expect(clippy::wildcard_enum_match_arm, reason = "`c_operation` lists every operation")]
    pub(super) fn write_operation(&mut self, inst: Value, within: Precedence) {
        let (module, ty) = (self.module, self.module.type_of(inst));
        match module.op(inst) {
            Op::Binary { op, left, right }
                if let Some(template) = self.operator_template(inst, op) =>
            {
                self.template(template, ty, &[left, right]);
            }
            Op::Bitcast(value) if is_change_of_sign(module.type_of(value), ty) => {
                self.construct(ty, &[value])
            }
            Op::Bitcast(value) => self.template("as_type<$T>($0)", ty, &[value]),
            Op::Construct(parts) if module.types.depth(ty) > 0 => {
                self.aggregate(ty, module.list(parts).iter().copied(), Self::argument);
            }
            Op::Builtin { function, args } => self.builtin(inst, function, args),
            Op::Call { function, args } if self.takes_globals[function.index()] => {
                self.call_with_globals(function, module.list(args));
            }
            _ => self.c_operation(inst, within),
        }
    }

    fn call_with_globals(&mut self, function: Function, args: &[Value]) {
        self.w.function_name(function).push("(");
        for &arg in args {
            self.argument(arg);
            self.w.push(", ");
        }
        self.w.push("globals)");
    }

    /// The template for an operator that does not mean in Metal what it does in WGSL.
    pub(super) fn operator_template(&self, inst: Value, op: BinaryOp) -> Option<&'static str> {
        // C++ would promote the result of these to `int`.
        match (op, self.module.type_of(inst)) {
            (BinaryOp::And, Type::BOOL) => Some("bool(#0 & #1)"),
            (BinaryOp::Or, Type::BOOL) => Some("bool(#0 | #1)"),
            _ => None,
        }
    }
}
