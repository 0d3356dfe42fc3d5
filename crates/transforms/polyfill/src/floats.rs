//! Floating-point operations.

use std::f64::consts::PI;

use chiaro_ir::{Builder, Builtin, Scalar, Type, Value};

use crate::are_ordered;

pub(crate) fn remainder(b: &Builder, left: Value, right: Value) -> Value {
    b.sub(left, b.mul(right, b.builtin(Builtin::Trunc, &[b.div(left, right)])))
}

/// Clamps a float before it is converted. WGSL saturates to the furthest value that both types have
/// (§ Floating Point Conversion).
pub(crate) fn to_integer(b: &Builder, ty: Type, value: Value) -> Option<Value> {
    let from = b.type_of(value);
    let (float, integer) = (from.scalar()?, ty.scalar()?);
    if !float.is_float() || !integer.is_integer() {
        return None;
    }
    let (low, high) = chiaro_eval::converted_range(float, integer).into_inner();
    Some(b.convert(ty, b.clamp(value, b.number(from, low), b.number(from, high))))
}

pub(crate) fn convert_matrix(b: &Builder, ty: Type, value: Value) -> Option<Value> {
    let (columns, rows) = ty.matrix_shape()?;
    let columns: Vec<_> =
        (0..columns).map(|at| b.convert(ty.with_width(rows), b.member(value, at))).collect();
    Some(b.construct(ty, &columns))
}

/// `frexp` of an `f16`, worked out in `f32`. That is exact, as both types hold its fraction.
pub(crate) fn frexp_as_f32(b: &mut Builder, result: Type, value: Value) -> Option<Value> {
    let ty = b.type_of(value);
    (ty.scalar() == Some(Scalar::F16)).then(|| {
        let wide = b.builtin(Builtin::Frexp, &[b.convert(ty.with_scalar(Scalar::F32), value)]);
        b.construct(result, &[b.convert(ty, b.member(wide, 0)), b.member(wide, 1)])
    })
}

#[expect(clippy::wildcard_enum_match_arm, reason = "any other function stays as it is")]
pub(crate) fn rewrite(b: &mut Builder, function: Builtin, args: &[Value]) -> Option<Value> {
    use Builtin::*;
    let (e, ty) = (args[0], b.type_of(args[0]));
    if function == Smoothstep && are_ordered(b.module(), e, args[1], f64::lt) {
        return None;
    }
    let number = |number: f64| b.number(ty, number);
    let call = |function, value| b.builtin(function, &[value]);
    let saturate = |value| b.clamp(value, number(0.0), number(1.0));
    let fwidth = |x, y| b.add(call(Abs, call(x, e)), call(Abs, call(y, e)));
    let log_of_root = |e, plus| call(Log, b.add(e, call(Sqrt, b.add(b.mul(e, e), number(plus)))));
    let other_side = || call(Sqrt, b.mul(b.sub(number(1.0), e), b.add(number(1.0), e)));
    Some(match function {
        Asin => b.builtin(Atan2, &[e, other_side()]),
        Acos => b.builtin(Atan2, &[other_side(), e]),
        Saturate => saturate(e),
        Degrees => b.mul(e, number(180.0 / PI)),
        Radians => b.mul(e, number(PI / 180.0)),
        // This works on the magnitude, because for a negative number the sum would lose precision.
        Asinh => b.mul(call(Sign, e), log_of_root(call(Abs, e), 1.0)),
        Acosh => log_of_root(e, -1.0),
        Atanh => b.mul(call(Log, b.div(b.add(number(1.0), e), b.sub(number(1.0), e))), number(0.5)),
        Tanh => {
            // Past these, the result rounds to ±1.
            let limit = match ty.scalar()? {
                Scalar::F16 => 5.0,
                Scalar::F32 | Scalar::AbstractFloat => 10.0,
                Scalar::I16 | Scalar::U16 | Scalar::I64 | Scalar::U64 | Scalar::F64 => return None,
                Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::AbstractInt => return None,
            };
            call(Tanh, b.clamp(e, number(-limit), number(limit)))
        }
        Fma => b.add(b.mul(e, args[1]), args[2]),
        Smoothstep => {
            let t = saturate(b.div(b.sub(args[2], e), b.sub(args[1], e)));
            b.mul(b.mul(t, t), b.sub(number(3.0), b.mul(number(2.0), t)))
        }
        Length if ty.is_scalar() => call(Abs, e),
        Distance if ty.is_scalar() => call(Abs, b.sub(e, args[1])),
        QuantizeToF16 => {
            let quantize = |at| {
                let pair = b.splat(2, if ty.is_scalar() { e } else { b.member(e, at) });
                b.member(call(Unpack2x16float, call(Pack2x16float, pair)), 0)
            };
            b.construct(ty, &(0..ty.width()).map(quantize).collect::<Vec<_>>())
        }
        FwidthCoarse => fwidth(DpdxCoarse, DpdyCoarse),
        FwidthFine => fwidth(DpdxFine, DpdyFine),
        _ => return None,
    })
}
