//! Trigonometry in terms of `sin`, `cos` and `exp`, worked out in `f32`.

use std::f64::consts::{FRAC_PI_2, PI};

use chiaro_ir::{Builder, Builtin, Scalar, Type, UnaryOp, Value};

/// atan(x) / x from 0 to 1, in powers of x², to within 2e-8 (Abramowitz and Stegun, 4.4.49).
const ATAN: [f64; 9] = [
    1.0,
    -0.333_331_452_8,
    0.199_935_508_5,
    -0.142_088_994_4,
    0.106_562_639_3,
    -0.075_289_640_0,
    0.042_909_613_8,
    -0.016_165_736_7,
    0.002_866_225_7,
];

#[expect(clippy::wildcard_enum_match_arm, reason = "the first line lets no other function in")]
pub(super) fn builtin(b: &Builder, function: Builtin, ty: Type, args: &[Value]) -> Option<Value> {
    use Builtin::*;
    if !matches!(function, Tan | Asin | Acos | Atan | Atan2 | Sinh | Cosh | Tanh) {
        return None;
    }
    let wide = ty.with_scalar(Scalar::F32);
    let e = b.convert(wide, args[0]);
    let number = |number: f64| b.number(wide, number);
    let call = |function, value| b.builtin(function, &[value]);
    let other_leg = || call(Sqrt, b.mul(b.sub(number(1.0), e), b.add(number(1.0), e)));
    let falling = || call(Exp, b.unary(UnaryOp::Negate, e));
    let result = match function {
        Tan => b.div(call(Sin, e), call(Cos, e)),
        Asin => atan2(b, e, other_leg()),
        Acos => atan2(b, other_leg(), e),
        Atan => atan2(b, e, number(1.0)),
        Atan2 => atan2(b, e, b.convert(wide, args[1])),
        Sinh => b.mul(b.sub(call(Exp, e), falling()), number(0.5)),
        Cosh => b.mul(b.add(call(Exp, e), falling()), number(0.5)),
        // In this form an exponential that overflows still gives 1.
        Tanh => b.sub(number(1.0), b.div(number(2.0), b.add(call(Exp, b.add(e, e)), number(1.0)))),
        _ => return None,
    };
    Some(b.convert(ty, result))
}

fn atan2(b: &Builder, y: Value, x: Value) -> Value {
    let number = |number: f64| b.number(b.type_of(y), number);
    let [high, wide] = [y, x].map(|side| b.builtin(Builtin::Abs, &[side]));
    let slope =
        b.div(b.min(high, wide), b.max(b.max(high, wide), number(f32::MIN_POSITIVE.into())));
    let square = b.mul(slope, slope);
    let series = ATAN[..8]
        .iter()
        .rev()
        .fold(number(ATAN[8]), |sum, &term| b.builtin(Builtin::Fma, &[sum, square, number(term)]));
    // The series gives an angle in the first octant. Up to three mirrors take it to its own.
    let mirrors =
        [(FRAC_PI_2, b.gt(high, wide)), (PI, b.lt(x, number(0.0))), (0.0, b.lt(y, number(0.0)))];
    mirrors.into_iter().fold(b.mul(series, slope), |angle, (twice_axis, applies)| {
        b.select(angle, b.sub(number(twice_axis), angle), applies)
    })
}
