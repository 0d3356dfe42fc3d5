//! Guards for the operators that stay at module scope, where no later pass adds any.
//!
//! A driver works out all of them. That includes those that WGSL would skip, and that may therefore
//! divide by zero: the right side of `&&` or `||`, and the default of an override that is set.

use chiaro_ir::BinaryOp::{Add, Divide, Multiply, Remainder, ShiftLeft, ShiftRight, Subtract};
use chiaro_ir::{BinaryOp, Builder, Module, Op, Type, UnaryOp, Value};

/// Gives the operators in the overrides block operands for which every target defines them.
pub(crate) fn add(module: &mut Module) {
    for inst in crate::block(module) {
        let (op, ty) = (module.op(inst), module.type_of(inst));
        let mut b = module.before(inst);
        let guarded = if let Op::Binary { op, left, right } = op {
            binary(&mut b, op, ty, left, right)
        } else if let Op::Unary { op: UnaryOp::Negate, value } = op {
            let zero = b.zero(ty);
            binary(&mut b, Subtract, ty, zero, value)
        } else {
            continue;
        };
        module.set_op(inst, guarded);
    }
}

fn binary(b: &mut Builder, op: BinaryOp, ty: Type, left: Value, right: Value) -> Op {
    let known = b.module().literal(right).and_then(|it| it.as_i64());
    let right = match (op, known) {
        (Divide | Remainder, None | Some(-1 | 0)) => safe_divisor(b, ty, left, right),
        (ShiftLeft | ShiftRight, None) => b.and(right, b.number(Type::U32, 31)),
        _ => right,
    };
    if ty == Type::I32 && op == Remainder {
        // Vulkan leaves the remainder of a negative number undefined.
        Op::Binary { op: Subtract, left, right: b.mul(b.div(left, right), right) }
    } else if ty == Type::I32 && matches!(op, Add | Subtract | Multiply | ShiftLeft) {
        // In MSL only unsigned numbers wrap.
        let unsigned = |value| b.convert(Type::U32, value);
        Op::Convert(b.binary(op, unsigned(left), unsigned(right)))
    } else {
        Op::Binary { op, left, right }
    }
}

/// 1 where the division would trap, and else the divisor.
fn safe_divisor(b: &Builder, ty: Type, dividend: Value, divisor: Value) -> Value {
    let is = |value, number: i32| b.eq(value, b.number(ty, number));
    let mut traps = is(divisor, 0);
    if ty == Type::I32 {
        traps = b.or(traps, b.and(is(dividend, i32::MIN), is(divisor, -1)));
    }
    b.select(divisor, b.number(ty, 1), traps)
}
