//! The builtin functions that naga has no constant form of, by their definitions in WGSL.

use chiaro_ir::Builtin::{self, *};
use chiaro_ir::{Builder, Scalar, Type, Value};

use super::bits::{HALF, SINGLE, pack, unpack};
use super::components;

/// Builds a call from simpler operations, or returns `None` if naga can evaluate it.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other function stays as it is")]
pub(super) fn spell_out(b: &Builder, function: Builtin, ty: Type, args: &[Value]) -> Option<Value> {
    let (e, operand) = (*args.first()?, b.type_of(*args.first()?));
    let number = |number: f64| b.number(operand, number);
    let call = |function, value| b.builtin(function, &[value]);
    let as_scalar = |scalar, value| b.convert(b.type_of(value).with_scalar(scalar), value);
    Some(match function {
        Mix => b.add(b.mul(e, b.sub(number(1.0), args[2])), b.mul(args[1], args[2])),
        Smoothstep => {
            let t = call(Saturate, b.div(b.sub(args[2], e), b.sub(args[1], e)));
            b.mul(b.mul(t, t), b.sub(number(3.0), b.add(t, t)))
        }
        Modf => {
            let whole = call(Trunc, e);
            b.construct(ty, &[b.sub(e, whole), whole])
        }
        Frexp => {
            let single = as_scalar(Scalar::F32, e);
            let (exponent, floats) = (SINGLE.exponent(b, single), b.type_of(single));
            let fraction = b.mul(b.div(single, call(Exp2, exponent)), b.number(floats, 0.5));
            let exponent = b.add(exponent, b.number(floats, 1));
            let exponent = b.select(exponent, b.zero(floats), b.eq(single, b.zero(floats)));
            b.construct(ty, &[b.convert(operand, fraction), as_scalar(Scalar::I32, exponent)])
        }
        // This scales in two steps, because the result may be in range when the power of two is
        // not.
        Ldexp => {
            let first = b.div(args[1], b.number(b.type_of(args[1]), 2));
            let scaled = [first, b.sub(args[1], first)]
                .into_iter()
                .fold(as_scalar(Scalar::F32, e), |value, step| {
                    b.mul(value, call(Exp2, as_scalar(Scalar::F32, step)))
                });
            b.convert(ty, scaled)
        }
        QuantizeToF16 => {
            let step = call(Exp2, b.sub(HALF.exponent(b, e), number(HALF.mantissa.into())));
            b.mul(call(Round, b.div(e, step)), step)
        }
        Transpose => {
            let (columns, rows) = ty.matrix_shape()?;
            let column = |column| {
                let entries = (0..rows).map(|row| b.member(b.member(e, row), column));
                b.construct(ty.with_width(rows), &entries.collect::<Vec<_>>())
            };
            b.construct(ty, &(0..columns).map(column).collect::<Vec<_>>())
        }
        Determinant => {
            let columns = (0..operand.matrix_shape()?.0).map(|at| components(b, b.member(e, at)));
            determinant(b, &columns.collect::<Vec<_>>())
        }
        Pack4xI8 | Pack4xU8 => pack(b, &components(b, e)),
        Pack4xI8Clamp => pack(b, &components(b, b.clamp(e, number(-128.0), number(127.0)))),
        Pack4xU8Clamp => pack(b, &components(b, b.min(e, number(255.0)))),
        Pack2x16float => pack(b, &components(b, HALF.encode(b, e))),
        Pack4x8snorm | Pack4x8unorm | Pack2x16snorm | Pack2x16unorm => {
            let (low, top) = normalized(function, operand);
            let scaled = b.mul(b.clamp(e, number(low), number(1.0)), number(top));
            let rounded = call(Floor, b.add(scaled, number(0.5)));
            pack(b, &components(b, as_scalar(Scalar::I32, rounded)))
        }
        Unpack4xI8 | Unpack4xU8 => unpack(b, ty, e),
        Unpack2x16float => HALF.decode(b, unpack(b, ty.with_scalar(Scalar::U32), e)),
        Unpack4x8snorm | Unpack4x8unorm | Unpack2x16snorm | Unpack2x16unorm => {
            let (low, top) = normalized(function, ty);
            let fields = ty.with_scalar(if low < 0.0 { Scalar::I32 } else { Scalar::U32 });
            let scaled = b.div(b.convert(ty, unpack(b, fields, e)), b.number(ty, top));
            b.max(scaled, b.number(ty, low))
        }
        _ => return None,
    })
}

/// The lowest number of a function's `snorm` or `unorm` format, and the integer that stands for 1.
fn normalized(function: Builtin, floats: Type) -> (f64, f64) {
    let codes = f64::from(1 << (32 / floats.width()));
    let is_signed =
        matches!(function, Pack4x8snorm | Pack2x16snorm | Unpack4x8snorm | Unpack2x16snorm);
    if is_signed { (-1.0, codes / 2.0 - 1.0) } else { (0.0, codes - 1.0) }
}

/// The determinant, by expansion along the first column.
fn determinant(b: &Builder, columns: &[Vec<Value>]) -> Value {
    if columns.len() == 1 {
        return columns[0][0];
    }
    let term = |row: usize| {
        let minor = columns[1..].iter().map(|column| [&column[..row], &column[row + 1..]].concat());
        b.mul(columns[0][row], determinant(b, &minor.collect::<Vec<_>>()))
    };
    (1..columns.len()).fold(term(0), |sum, row| {
        if row % 2 == 0 { b.add(sum, term(row)) } else { b.sub(sum, term(row)) }
    })
}
