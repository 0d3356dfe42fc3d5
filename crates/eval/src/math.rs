//! The numeric builtin functions, by the formulas of WGSL § Numeric Built-in Functions.
//!
//! `libm` gives the same bits on every platform, which the standard library does not promise.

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
        Acos => libm::acos,
        // `libm` gives a number for some negative arguments.
        Acosh => |e| if e < 1.0 { f64::NAN } else { libm::acosh(e) },
        Asinh => libm::asinh,
        Asin => libm::asin,
        Atan => libm::atan,
        Atanh => libm::atanh,
        Ceil => f64::ceil,
        Cos => libm::cos,
        Cosh => libm::cosh,
        Degrees => f64::to_degrees,
        Exp => libm::exp,
        Exp2 => libm::exp2,
        Floor => f64::floor,
        Fract => |e| e - e.floor(),
        InverseSqrt => |e| e.sqrt().recip(),
        Log => libm::log,
        Log2 => libm::log2,
        Radians => f64::to_radians,
        Round => f64::round_ties_even,
        Saturate => saturate,
        Sign => |e| if e == 0.0 { 0.0 } else { e.signum() },
        Sin => libm::sin,
        Sinh => libm::sinh,
        Sqrt => f64::sqrt,
        Tan => libm::tan,
        Tanh => libm::tanh,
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
        (Atan2, [y, x]) => each(&|at| libm::atan2(y.float(at), x.float(at))),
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
        (Ldexp, [e, exponent]) => each(&|at| {
            libm::ldexp(
                e.float(at),
                exponent.int(at).clamp(i32::MIN.into(), i32::MAX.into()) as i32,
            )
        }),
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
            libm::pow(base, exponent)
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
