//! Operators and conversions.

use chiaro_c_like::{Dialect, Expressions, Precedence};
use chiaro_ir::{BinaryOp, Op, Type, Value};

use super::Printer;

impl Printer<'_> {
    #[inline(never)]
    pub(super) fn write_operation(&mut self, inst: Value, within: Precedence) {
        match self.module.op(inst) {
            Op::Load(pointer) => self.reference(pointer, within),
            Op::Member { base, index } => self.member(base, index),
            Op::Binary { op, left, right } if self.operator_template(inst).is_none() => {
                self.infix(op, [left, right], within, Self::expression)
            }
            _ => self.rarer_operation(inst, within),
        }
    }

    #[inline(never)]
    fn rarer_operation(&mut self, inst: Value, within: Precedence) {
        let (module, ty) = (self.module, self.module.type_of(inst));
        match module.op(inst) {
            Op::Binary { left, right, .. } if let Some(template) = self.operator_template(inst) => {
                self.template(template, ty, &[left, right]);
            }
            Op::Bitcast(value) if ty.is_integer() && module.type_of(value).is_integer() => {
                self.construct(ty, &[value])
            }
            Op::Bitcast(value) => self.template("as_type<$T>($0)", ty, &[value]),
            Op::Construct(parts) if module.types.depth(ty) > 0 => {
                self.aggregate(ty, module.list(parts).iter().copied(), Self::argument);
            }
            Op::Builtin { function, args } => match module.texture_args(function, args) {
                Some(args) => self.texture_call(function, &args, ty),
                None => self.builtin(inst, function, module.list(args)),
            },
            Op::Call { function, args } if self.takes_globals[function.index()] => {
                self.w.function_name(function).push("(");
                for &arg in module.list(args) {
                    self.argument(arg);
                    self.w.push(", ");
                }
                self.w.push("globals)");
            }
            _ => self.c_operation(inst, within),
        }
    }

    #[inline]
    pub(super) fn operator_template(&self, inst: Value) -> Option<&'static str> {
        let Op::Binary { op, .. } = self.module.op(inst) else { return None };
        let ty = self.module.type_of(inst);
        Some(match op {
            // C++ would promote the result to `int`.
            BinaryOp::And if ty == Type::BOOL => "bool(#0 & #1)",
            BinaryOp::Or if ty == Type::BOOL => "bool(#0 | #1)",
            _ => return None,
        })
    }
}
