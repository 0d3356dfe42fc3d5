//! Small numbers packed into a `u32`.

use chiaro_ir::{BinaryOp, Builder, Builtin, Scalar, Type, Value};

use crate::integers::reduce;
use crate::unsigned;

#[expect(clippy::wildcard_enum_match_arm, reason = "any other function stays as it is")]
pub(crate) fn rewrite(b: &Builder, function: Builtin, args: &[Value]) -> Option<Value> {
    use Builtin::*;
    let e = args[0];
    let number = |number: i32| b.number(b.type_of(e), number);
    let dot = |scalar| {
        reduce(b, BinaryOp::Add, b.mul(unpack(b, e, scalar, 4), unpack(b, args[1], scalar, 4)))
    };
    Some(match function {
        Dot4I8Packed => dot(Scalar::I32),
        Dot4U8Packed => dot(Scalar::U32),
        Pack4xI8 | Pack4xU8 => pack(b, e),
        Pack4xI8Clamp => pack(b, b.clamp(e, number(-128), number(127))),
        Pack4xU8Clamp => pack(b, b.min(e, number(255))),
        Unpack4xI8 => unpack(b, e, Scalar::I32, 4),
        Unpack4xU8 => unpack(b, e, Scalar::U32, 4),
        Pack4x8snorm | Pack2x16snorm => pack_normalized(b, e, Scalar::I32),
        Pack4x8unorm | Pack2x16unorm => pack_normalized(b, e, Scalar::U32),
        Unpack4x8snorm => unpack_normalized(b, e, Scalar::I32, 4),
        Unpack4x8unorm => unpack_normalized(b, e, Scalar::U32, 4),
        Unpack2x16snorm => unpack_normalized(b, e, Scalar::I32, 2),
        Unpack2x16unorm => unpack_normalized(b, e, Scalar::U32, 2),
        _ => return None,
    })
}

/// A vector with `map(offset)` for the offset in bits of each of `width` fields.
fn offsets(b: &Builder, width: u32, map: impl Fn(u32) -> u32) -> Value {
    let parts: Vec<_> = (0..width).map(|at| b.u32(map(at * 32 / width))).collect();
    b.construct(Type::vector(Scalar::U32, width), &parts)
}

fn pack(b: &Builder, e: Value) -> Value {
    let (fields, width) = (unsigned(b, e), b.type_of(e).width());
    let fields = b.and(fields, b.number(b.type_of(fields), (1 << (32 / width)) - 1));
    reduce(b, BinaryOp::Or, b.shl(fields, offsets(b, width, |offset| offset)))
}

fn unpack(b: &Builder, word: Value, scalar: Scalar, width: u32) -> Value {
    let spare = 32 - 32 / width;
    let at_top = b.shl(b.splat(width, word), offsets(b, width, |offset| spare - offset));
    b.shr(b.bitcast(Type::vector(scalar, width), at_top), offsets(b, width, |_| spare))
}

/// The integer that stands for 1.0.
fn scale(scalar: Scalar, width: u32) -> u32 {
    (1 << (32 / width - u32::from(scalar.is_signed_integer()))) - 1
}

fn pack_normalized(b: &Builder, e: Value, scalar: Scalar) -> Value {
    let ty = b.type_of(e);
    let clamped = b.clamp(e, b.number(ty, -i32::from(scalar.is_signed_integer())), b.number(ty, 1));
    let scaled = b.add(b.mul(clamped, b.number(ty, scale(scalar, ty.width()))), b.number(ty, 0.5));
    pack(b, b.convert(ty.with_scalar(scalar), b.builtin(Builtin::Floor, &[scaled])))
}

fn unpack_normalized(b: &Builder, word: Value, scalar: Scalar, width: u32) -> Value {
    let ty = Type::vector(Scalar::F32, width);
    let value =
        b.div(b.convert(ty, unpack(b, word, scalar, width)), b.number(ty, scale(scalar, width)));
    if scalar.is_signed_integer() { b.max(value, b.number(ty, -1)) } else { value }
}
