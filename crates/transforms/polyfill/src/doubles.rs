//! The functions of `f64` that a target has only for shorter floats.
//!
//! Each is made of arithmetic, comparisons, `abs`, `sign`, `clamp` and the bits of the number.

use chiaro_ir::{BinaryOp, Builder, Builtin, Module, Op, Scalar, Type, Value};
use smallvec::SmallVec;

const FRACTION_BITS: u32 = 52;
const BIAS: i32 = 1023;

/// Rewrites each such call. Other switches make some of them, so this runs last.
pub(crate) fn rewrite_all(module: &mut Module) {
    let mut walk = module.walk_all();
    while let Some(inst) = walk.next_where(module, |op| matches!(op, Op::Builtin { .. })) {
        let Op::Builtin { function, args } = module.op(inst) else { continue };
        let (ty, args) =
            (module.type_of(inst), SmallVec::<[Value; 4]>::from_slice(module.list(args)));
        if args.first().is_some_and(|&first| module.type_of(first).scalar() == Some(Scalar::F64)) {
            module.rebuild(inst, |b| rewrite(b, function, ty, &args));
        }
    }
}

/// The formulas are those of WGSL § Numeric Built-in Functions.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other function stays as it is")]
fn rewrite(b: &Builder, function: Builtin, result: Type, args: &[Value]) -> Option<Value> {
    use Builtin::*;
    let e = args[0];
    let like = |value, number: f64| b.number(b.type_of(value), number);
    let less = |left, right| b.binary(BinaryOp::Less, left, right);
    Some(match function {
        Trunc => trunc(b, e),
        Floor => floor(b, e),
        Ceil => {
            let whole = trunc(b, e);
            b.select(whole, b.add(whole, like(e, 1.0)), less(whole, e))
        }
        Round => round(b, e),
        Fract => b.sub(e, floor(b, e)),
        Modf => {
            let whole = trunc(b, e);
            b.construct(result, &[b.sub(e, whole), whole])
        }
        Frexp => b.construct(result, &frexp(b, e)),
        Ldexp => ldexp(b, e, args[1]),
        Sqrt => sqrt(b, e),
        InverseSqrt => b.div(like(e, 1.0), sqrt(b, e)),
        Step => b.select(like(e, 1.0), like(e, 0.0), less(args[1], e)),
        Mix => b.add(b.mul(e, b.sub(like(args[2], 1.0), args[2])), b.mul(args[1], args[2])),
        Smoothstep => {
            let t =
                b.clamp(b.div(b.sub(args[2], e), b.sub(args[1], e)), like(e, 0.0), like(e, 1.0));
            b.mul(b.mul(t, t), b.sub(like(e, 3.0), b.add(t, t)))
        }
        Dot => dot(b, e, args[1]),
        Cross => {
            let turned =
                |left, right| b.mul(b.swizzle(left, &[1, 2, 0]), b.swizzle(right, &[2, 0, 1]));
            b.sub(turned(e, args[1]), turned(args[1], e))
        }
        Length => length(b, e),
        Distance => length(b, b.sub(e, args[1])),
        Normalize => b.div(e, length(b, e)),
        FaceForward => {
            let facing = dot(b, args[1], args[2]);
            b.select(b.mul(e, like(e, -1.0)), e, less(facing, like(facing, 0.0)))
        }
        Reflect => {
            let along = dot(b, args[1], e);
            b.sub(e, b.mul(b.add(along, along), args[1]))
        }
        Refract => {
            let (along, ratio) = (dot(b, args[1], e), args[2]);
            let (zero, one) = (like(ratio, 0.0), like(ratio, 1.0));
            let k = b.sub(one, b.mul(b.mul(ratio, ratio), b.sub(one, b.mul(along, along))));
            let inward = b.add(b.mul(ratio, along), sqrt(b, b.max(k, zero)));
            b.select(b.sub(b.mul(ratio, e), b.mul(inward, args[1])), like(e, 0.0), less(k, zero))
        }
        Determinant => {
            let (count, _) = b.type_of(e).matrix_shape()?;
            let columns: Vec<_> = (0..count).map(|at| b.member(e, at)).collect();
            determinant(b, &columns, count - 1)?
        }
        _ => return None,
    })
}

/// A number with the shape of `value`.
fn number(b: &Builder, value: Value, scalar: Scalar, number: impl Into<f64>) -> Value {
    b.number(b.type_of(value).with_scalar(scalar), number)
}

fn bits(b: &Builder, e: Value) -> Value {
    b.bitcast(b.type_of(e).with_scalar(Scalar::U64), e)
}

/// The power of two of a normal number's leading bit. For zero or a subnormal number it is −1023.
fn exponent(b: &Builder, e: Value) -> Value {
    let high = b.binary(BinaryOp::ShiftRight, bits(b, e), number(b, e, Scalar::U32, FRACTION_BITS));
    let high = b.convert(b.type_of(e).with_scalar(Scalar::I32), high);
    b.sub(b.and(high, number(b, e, Scalar::I32, 0x7ff)), number(b, e, Scalar::I32, BIAS))
}

/// Clears the bits below the point. Of a number below 1, that leaves just the sign.
fn trunc(b: &Builder, e: Value) -> Value {
    let (ty, power) = (b.type_of(e), exponent(b, e));
    let integer = |value: i32| number(b, e, Scalar::I32, value);
    let below = b.max(b.sub(integer(FRACTION_BITS as i32), power), integer(0));
    let count = b.select(below, integer(63), b.binary(BinaryOp::Less, power, integer(0)));
    let count = b.convert(ty.with_scalar(Scalar::U32), count);
    let kept = b.binary(BinaryOp::ShiftRight, bits(b, e), count);
    b.bitcast(ty, b.binary(BinaryOp::ShiftLeft, kept, count))
}

fn floor(b: &Builder, e: Value) -> Value {
    let whole = trunc(b, e);
    b.select(whole, b.sub(whole, number(b, e, Scalar::F64, 1)), b.binary(BinaryOp::Less, e, whole))
}

/// A tie goes to the even neighbour.
fn round(b: &Builder, e: Value) -> Value {
    let (whole, half) = (trunc(b, e), number(b, e, Scalar::F64, 0.5));
    let (rest, halved) = (b.builtin(Builtin::Abs, &[b.sub(e, whole)]), b.mul(whole, half));
    let is_odd = b.binary(BinaryOp::NotEqual, trunc(b, halved), halved);
    let is_tie = b.binary(BinaryOp::Equal, rest, half);
    let goes_out =
        b.binary(BinaryOp::Or, b.binary(BinaryOp::Less, half, rest), b.and(is_tie, is_odd));
    b.select(whole, b.add(whole, b.builtin(Builtin::Sign, &[e])), goes_out)
}

/// Two to a power from −1022 to 1023.
fn power_of_two(b: &Builder, power: Value) -> Value {
    let ty = b.type_of(power);
    let biased = b.convert(ty.with_scalar(Scalar::U64), b.add(power, b.number(ty, BIAS)));
    let bits = b.binary(BinaryOp::ShiftLeft, biased, number(b, power, Scalar::U32, FRACTION_BITS));
    b.bitcast(ty.with_scalar(Scalar::F64), bits)
}

fn halve(b: &Builder, integer: Value) -> Value {
    b.binary(BinaryOp::ShiftRight, integer, number(b, integer, Scalar::U32, 1))
}

/// It takes two steps, as the power of two alone may be out of range.
fn ldexp(b: &Builder, e: Value, power: Value) -> Value {
    let ty = b.type_of(power);
    let power = b.clamp(power, b.number(ty, 2 * (1 - BIAS)), b.number(ty, 2 * BIAS));
    let half = halve(b, power);
    b.mul(b.mul(e, power_of_two(b, half)), power_of_two(b, b.sub(power, half)))
}

/// The fraction and the exponent. A subnormal number is first scaled to a normal one.
fn frexp(b: &Builder, e: Value) -> [Value; 2] {
    let (ty, integer) = (b.type_of(e), |value: i32| number(b, e, Scalar::I32, value));
    let is_tiny = b.binary(BinaryOp::Equal, exponent(b, e), integer(-BIAS));
    let scale = b.select(integer(0), integer(64), is_tiny);
    let normal = b.mul(e, power_of_two(b, scale));
    let power = b.add(exponent(b, normal), integer(1));
    // Taking the power out of the exponent's bits leaves a number from 0.5 up to 1.
    let wide =
        b.convert(ty.with_scalar(Scalar::U64), b.convert(ty.with_scalar(Scalar::I64), power));
    let shifted = b.binary(BinaryOp::ShiftLeft, wide, number(b, e, Scalar::U32, FRACTION_BITS));
    let fraction = b.bitcast(ty, b.sub(bits(b, normal), shifted));
    let is_zero = b.binary(BinaryOp::Equal, e, b.zero(ty));
    [b.select(fraction, e, is_zero), b.select(b.sub(power, scale), integer(0), is_zero)]
}

/// Newton's method, from the `f32` root of a number between 0.5 and 2. Each step adds about 20
/// good bits.
fn sqrt(b: &Builder, e: Value) -> Value {
    let (ty, [fraction, power]) = (b.type_of(e), frexp(b, e));
    let (half, odd) = (b.number(ty, 0.5), b.and(power, number(b, e, Scalar::I32, 1)));
    let near_one = b.mul(b.max(fraction, half), power_of_two(b, odd));
    let short = b.convert(ty.with_scalar(Scalar::F32), near_one);
    let estimate = b.convert(ty, b.builtin(Builtin::InverseSqrt, &[short]));
    let mut root = b.mul(near_one, estimate);
    for _ in 0..2 {
        root = b.add(root, b.mul(b.sub(near_one, b.mul(root, root)), b.mul(estimate, half)));
    }
    let is_zero = b.binary(BinaryOp::Equal, e, b.zero(ty));
    b.select(b.mul(root, power_of_two(b, halve(b, power))), e, is_zero)
}

fn dot(b: &Builder, left: Value, right: Value) -> Value {
    let products = b.mul(left, right);
    (1..b.type_of(left).width())
        .fold(b.member(products, 0), |sum, at| b.add(sum, b.member(products, at)))
}

fn length(b: &Builder, e: Value) -> Value {
    if b.type_of(e).is_scalar() { b.builtin(Builtin::Abs, &[e]) } else { sqrt(b, dot(b, e, e)) }
}

/// The determinant of the rows up to `last` of these columns, expanded along that row.
fn determinant(b: &Builder, columns: &[Value], last: u32) -> Option<Value> {
    let mut sum = None;
    for (at, &column) in columns.iter().enumerate().rev() {
        let mut term = b.member(column, last);
        if last > 0 {
            let others = [&columns[..at], &columns[at + 1..]].concat();
            term = b.mul(term, determinant(b, &others, last - 1)?);
        }
        let op =
            if (last as usize - at).is_multiple_of(2) { BinaryOp::Add } else { BinaryOp::Subtract };
        sum = Some(sum.map_or(term, |sum| b.binary(op, sum, term)));
    }
    sum
}
