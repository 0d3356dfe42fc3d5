//! The numeric builtin functions, by the formulas of WGSL § Numeric Built-in Functions.

use std::cmp::Ordering::{Greater, Less};

use chiaro_ir::Builtin::{self, *};
use chiaro_ir::{BinaryOp, Scalar, Type};

use crate::arithmetic::Arithmetic;
use crate::error::Fault;
use crate::numbers::Numbers;

/// The functions that accept integers or booleans. Those that treat floats alike do floats here
/// too.
pub(crate) fn any_scalar(
    steps: &Arithmetic,
    function: Builtin,
    args: &[Numbers],
    ty: Type,
) -> Option<Numbers> {
    let pick = |a: &Numbers, b: &Numbers, order| {
        let takes_b = |at| b.compare(a, at) == Some(order) || a.float(at).is_nan();
        Numbers::from_bits(ty, |at| if takes_b(at) { b.bits(at) } else { a.bits(at) })
    };
    let is_integer = steps.scalar.is_integer();
    Some(match (function, args) {
        (All, [e]) => Numbers::from_bits(ty, |_| (0..e.count()).all(|at| e.bits(at) != 0).into()),
        (Any, [e]) => Numbers::from_bits(ty, |_| (0..e.count()).any(|at| e.bits(at) != 0).into()),
        (Select, [f, t, condition]) => {
            Numbers::from_bits(ty, |at| if condition.bits(at) != 0 { t } else { f }.bits(at))
        }
        (Max, [a, b]) => pick(a, b, Greater),
        (Min, [a, b]) => pick(a, b, Less),
        (Clamp, [e, low, high]) => pick(&pick(e, low, Greater), high, Less),
        (Abs, [e]) if is_integer && !steps.scalar.is_signed_integer() => *e,
        (Abs, [e]) if is_integer => Numbers::from_ints(ty, |at| e.int(at).wrapping_abs()),
        (Sign, [e]) if is_integer => Numbers::from_ints(ty, |at| e.int(at).signum()),
        (Dot, [a, b]) if is_integer => Numbers::from_ints(ty, |_| {
            let products =
                (0..a.count()).map(|at| steps.int(BinaryOp::Multiply, a.int(at), b.int(at)));
            products.fold(0, |sum, product| steps.int(BinaryOp::Add, sum, product))
        }),
        _ => return None,
    })
}

/// The functions of one float that are rounded only once.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other function gives `None`")]
fn of_one_float(function: Builtin) -> Option<fn(f64) -> f64> {
    Some(match function {
        Abs => f64::abs,
        Acos => f64::acos,
        // The standard library's formulas overflow for huge arguments, where both functions are
        // ln(2x).
        Acosh => |e| if e > 1e150 { e.ln() + std::f64::consts::LN_2 } else { e.acosh() },
        Asinh => |e| {
            if e.abs() > 1e150 {
                (e.abs().ln() + std::f64::consts::LN_2).copysign(e)
            } else {
                e.asinh()
            }
        },
        Asin => f64::asin,
        Atan => f64::atan,
        Atanh => f64::atanh,
        Ceil => f64::ceil,
        Cos => f64::cos,
        Cosh => f64::cosh,
        Degrees => f64::to_degrees,
        Exp => f64::exp,
        Exp2 => f64::exp2,
        Floor => f64::floor,
        Fract => |e| e - e.floor(),
        InverseSqrt => |e| e.sqrt().recip(),
        Log => f64::ln,
        Log2 => f64::log2,
        Radians => f64::to_radians,
        Round => f64::round_ties_even,
        Saturate => saturate,
        Sign => |e| if e == 0.0 { 0.0 } else { e.signum() },
        Sin => f64::sin,
        Sinh => f64::sinh,
        Sqrt => f64::sqrt,
        Tan => f64::tan,
        Tanh => f64::tanh,
        Trunc => f64::trunc,
        _ => return None,
    })
}

fn saturate(e: f64) -> f64 {
    if e.is_nan() { 0.0 } else { e.clamp(0.0, 1.0) }
}

/// The functions of floats alone.
pub(crate) fn float(
    s: &Arithmetic,
    function: Builtin,
    args: &[Numbers],
    ty: Type,
) -> Option<Numbers> {
    let each = |result: &dyn Fn(usize) -> f64| Numbers::from_floats(ty, |at| s.round(result(at)));
    let dot = |a: &Numbers, b: &Numbers| s.dot(a.count(), |at| (a.float(at), b.float(at)));
    let length = |e: &Numbers| match e.count() {
        1 => e.float(0).abs(),
        _ => s.round(dot(e, e).sqrt()),
    };
    if let (Some(apply), [e]) = (of_one_float(function), args) {
        return Some(each(&|at| apply(e.float(at))));
    }
    Some(match (function, args) {
        (Atan2, [y, x]) => each(&|at| y.float(at).atan2(x.float(at))),
        (Cross, [a, b]) => each(&|at| {
            let (j, k) = ((at + 1) % 3, (at + 2) % 3);
            s.mul(a.float(j), b.float(k)) - s.mul(a.float(k), b.float(j))
        }),
        (Determinant, [e]) => {
            let size = e.count().isqrt();
            each(&|_| minor(s, e, size, 0, (1 << size) - 1))
        }
        (Distance, [a, b]) => {
            each(&|_| length(&Numbers::from_floats(a.ty(), |at| s.sub(a.float(at), b.float(at)))))
        }
        (Dot, [a, b]) => each(&|_| dot(a, b)),
        (FaceForward, [a, b, c]) => {
            let sign = if dot(b, c) < 0.0 { 1.0 } else { -1.0 };
            each(&|at| sign * a.float(at))
        }
        (Fma, [a, b, c]) => each(&|at| s.mul(a.float(at), b.float(at)) + c.float(at)),
        (Ldexp, [e, exponent]) => each(&|at| ldexp(e.float(at), exponent.int(at))),
        (Length, [e]) => each(&|_| length(e)),
        (Mix, [a, b, t]) => each(&|at| {
            s.mul(a.float(at), s.sub(1.0, t.float(at))) + s.mul(b.float(at), t.float(at))
        }),
        (Normalize, [e]) => each(&|at| e.float(at) / length(e)),
        (Pow, [base, exponent]) => each(&|at| {
            let base = base.float(at);
            let exponent = exponent.float(at);
            // Its domain is that of exp2(exponent * log2(base)).
            s.require(base > 0.0 || (base == 0.0 && exponent > 0.0), Fault::Unrepresentable);
            base.powf(exponent)
        }),
        (QuantizeToF16, [e]) => each(&|at| s.narrow(Scalar::F16, e.float(at)).to_f64()),
        (Reflect, [incident, normal]) => {
            let scale = s.mul(2.0, dot(normal, incident));
            each(&|at| incident.float(at) - s.mul(scale, normal.float(at)))
        }
        (Refract, [incident, normal, ratio]) => {
            let cosine = dot(normal, incident);
            let ratio = ratio.float(0);
            let k = s.sub(1.0, s.mul(s.mul(ratio, ratio), s.sub(1.0, s.mul(cosine, cosine))));
            if k < 0.0 {
                return Some(each(&|_| 0.0));
            }
            let scale = s.add(s.mul(ratio, cosine), s.round(k.sqrt()));
            each(&|at| s.mul(ratio, incident.float(at)) - s.mul(scale, normal.float(at)))
        }
        (Smoothstep, [edge0, edge1, x]) => each(&|at| {
            let from_edge = |e: &Numbers| s.sub(e.float(at), edge0.float(at));
            let t = saturate(s.div(from_edge(x), from_edge(edge1)));
            s.mul(t, t) * s.sub(3.0, 2.0 * t)
        }),
        (Step, [edge, x]) => each(&|at| u8::from(edge.float(at) <= x.float(at)).into()),
        (Transpose, [e]) => {
            let (columns, rows) = e.ty().matrix_shape()?;
            let columns = columns as usize;
            let rows = rows as usize;
            Numbers::from_bits(ty, |at| e.bits(at % columns * rows + at / columns))
        }
        _ => return None,
    })
}

/// The determinant of the submatrix that has the columns from `column` on, and the rows whose bits
/// are set in `rows`, by Laplace expansion.
fn minor(s: &Arithmetic, matrix: &Numbers, size: usize, column: usize, rows: u32) -> f64 {
    let (mut sum, mut sign) = (0.0, 1.0);
    for row in (0..size).filter(|row| rows >> row & 1 != 0) {
        let rest = rows & !(1 << row);
        let cofactor = if rest == 0 { 1.0 } else { minor(s, matrix, size, column + 1, rest) };
        sum = s.add(sum, sign * s.mul(matrix.float(column * size + row), cofactor));
        sign = -sign;
    }
    sum
}

/// Multiplies by a power of two. It does so in three steps, as the whole power may be out of range.
fn ldexp(e: f64, exponent: i64) -> f64 {
    let exponent = exponent.clamp(-3000, 3000);
    let power = |exponent: i64| f64::from_bits(((1023 + exponent) as u64) << 52);
    e * power(exponent / 3) * power(exponent / 3) * power(exponent - exponent / 3 * 2)
}

/// Splits a number into a fraction whose magnitude is in [0.5, 1), and a power of two.
pub(crate) fn frexp(e: f64) -> (f64, i64) {
    if e == 0.0 || !e.is_finite() {
        return (e, 0);
    }
    // A subnormal number is first scaled up, so that its exponent field is meaningful.
    let lift = if e.is_normal() { 0 } else { 64 };
    let exponent = (ldexp(e, lift).to_bits() >> 52 & 0x7ff) as i64 - 1022 - lift;
    (ldexp(e, -exponent), exponent)
}
