//! The calculations. Operands must have the types that the operation takes.

use std::cmp::Ordering;

use chiaro_ir::{BinaryOp, Builtin, Literal, Scalar, Type, UnaryOp};

use crate::arithmetic::Arithmetic;
use crate::error::Fault;
use crate::limits::{converted_range, integer_range};
use crate::numbers::Numbers;
use crate::outcome::Outcome;
use crate::{bits, math};

/// An operator with one operand. None can fail: the lowest integer is its own negation.
pub fn unary(op: UnaryOp, value: &Numbers) -> Numbers {
    let ty = value.ty();
    match op {
        UnaryOp::Negate if ty.is_float() => Numbers::from_floats(ty, |at| -value.float(at)),
        UnaryOp::Negate => Numbers::from_ints(ty, |at| value.int(at).wrapping_neg()),
        UnaryOp::Not => Numbers::from_bits(ty, |at| (value.bits(at) == 0).into()),
        UnaryOp::Complement => Numbers::from_ints(ty, |at| !value.int(at)),
    }
}

/// An operator with two operands, whose result has the type `ty`.
pub fn binary(op: BinaryOp, left: &Numbers, right: &Numbers, ty: Type) -> Outcome {
    let steps = Arithmetic::new(left.scalar());
    let is_product = op == BinaryOp::Multiply
        && (left.ty().is_matrix() || right.ty().is_matrix())
        && left.count().min(right.count()) > 1;
    steps.finish(if op.is_comparison() {
        Numbers::from_bits(ty, |at| holds(op, left.compare(right, at)).into())
    } else if is_product {
        matrix_product(&steps, left, right, ty)
    } else if ty.is_float() {
        Numbers::from_floats(ty, |at| steps.float(op, left.float(at), right.float(at)))
    } else {
        Numbers::from_ints(ty, |at| steps.int(op, left.int(at), right.int(at)))
    })
}

/// Whether a comparison is true. `order` is `None` if an operand is NaN.
fn holds(comparison: BinaryOp, order: Option<Ordering>) -> bool {
    use BinaryOp::*;
    let Some(order) = order else { return comparison == NotEqual };
    match comparison {
        Equal => order.is_eq(),
        NotEqual => order.is_ne(),
        Less => order.is_lt(),
        LessEqual => order.is_le(),
        Greater => order.is_gt(),
        GreaterEqual => order.is_ge(),
        Add | Subtract | Multiply | Divide | Remainder | And | Or | Xor | ShiftLeft
        | ShiftRight => false,
    }
}

/// The product of matrices. A vector counts as a row on the left, and as a column on the right.
fn matrix_product(steps: &Arithmetic, left: &Numbers, right: &Numbers, ty: Type) -> Numbers {
    let (inner, rows) = left.ty().matrix_shape().unwrap_or((left.ty().width(), 1));
    let (inner, rows) = (inner as usize, rows as usize);
    Numbers::from_floats(ty, |at| {
        let (column, row) = (at / rows, at % rows);
        steps.dot(inner, |k| (left.float(k * rows + row), right.float(column * inner + k)))
    })
}

/// Converts each number to another scalar type, as a constructor such as `f32(x)` does.
pub fn convert(value: &Numbers, scalar: Scalar) -> Outcome {
    let steps = Arithmetic::new(scalar);
    if scalar == value.scalar() {
        return steps.finish(*value);
    }
    let ty = value.ty().with_scalar(scalar);
    steps.finish(Numbers::from_bits(ty, |at| convert_literal(&steps, value.literal(at)).to_bits()))
}

pub(crate) fn convert_literal(steps: &Arithmetic, literal: Literal) -> Literal {
    let (from, to) = (literal.scalar(), steps.scalar);
    match literal.as_integer() {
        _ if to.is_float() => steps.narrow(to, literal.to_f64()),
        Some(int) if to.is_integer() => {
            steps.require(
                !from.is_abstract() || integer_range(to).contains(&int),
                Fault::Unrepresentable,
            );
            Literal::from_bits(to, int as u64)
        }
        None if to.is_integer() && from.is_float() => {
            let whole = literal.to_f64().trunc();
            steps.require(
                !whole.is_nan() && integer_range(to).contains(&(whole as i128)),
                Fault::Saturated,
            );
            let (lowest, highest) = converted_range(from, to).into_inner();
            Literal::from_f64(to, whole.clamp(lowest, highest))
        }
        _ => Literal::from_f64(to, literal.to_f64()),
    }
}

/// Reads the same bits as another type. An abstract integer has no bits yet, and is converted.
pub fn bitcast(value: &Numbers, ty: Type) -> Outcome {
    let Some(scalar) = ty.scalar() else {
        return Outcome { value: Numbers::from_bits(ty, |_| 0), fault: None };
    };
    if value.scalar().is_abstract() {
        return convert(value, scalar);
    }
    let from = value.scalar().size() as usize;
    let to = scalar.size() as usize;
    let byte = |at: usize| value.bits(at / from).to_le_bytes()[at % from];
    let result = Numbers::from_bits(ty, |at| {
        (0..to).map(|place| u64::from(byte(at * to + place)) << (8 * place)).sum()
    });
    let steps = Arithmetic::new(scalar);
    let is_finite = (0..result.count()).all(|at| result.float(at).is_finite());
    steps.require(is_finite, Fault::Unrepresentable);
    steps.finish(result)
}

/// A [`Math`](chiaro_ir::BuiltinClass::Math) function whose result has the type `ty`.
///
/// `None` for any other function, and for those that [`split`] computes.
pub fn builtin(function: Builtin, args: &[Numbers], ty: Type) -> Option<Outcome> {
    let steps = Arithmetic::new(args.first()?.scalar());
    let value = math::any_scalar(&steps, function, args, ty)
        .or_else(|| math::float(&steps, function, args, ty))
        .or_else(|| bits::builtin(&steps, function, args, ty))?;
    Some(steps.finish(value))
}

/// The two members of the result of `frexp` or `modf`. `None` for any other function.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other function gives `None`")]
pub fn split(function: Builtin, value: &Numbers) -> Option<[Numbers; 2]> {
    let ty = value.ty();
    let exponent = if value.scalar().is_abstract() { Scalar::AbstractInt } else { Scalar::I32 };
    match function {
        Builtin::Frexp => Some([
            Numbers::from_floats(ty, |at| libm::frexp(value.float(at)).0),
            Numbers::from_ints(ty.with_scalar(exponent), |at| {
                libm::frexp(value.float(at)).1.into()
            }),
        ]),
        Builtin::Modf => Some([
            Numbers::from_floats(ty, |at| value.float(at).fract()),
            Numbers::from_floats(ty, |at| value.float(at).trunc()),
        ]),
        _ => None,
    }
}
