//! The bits of numbers, by arithmetic alone: naga cannot evaluate `bitcast`.

use chiaro_ir::{Builder, Builtin, Scalar, Type, UnaryOp, Value};

use super::components;

/// A binary format of IEEE 754.
#[derive(Clone, Copy)]
pub(super) struct Format {
    width: u32,
    pub(super) mantissa: u32,
    bias: i32,
}

pub(super) const HALF: Format = Format { width: 16, mantissa: 10, bias: 15 };
pub(super) const SINGLE: Format = Format { width: 32, mantissa: 23, bias: 127 };

impl Format {
    /// For each float, the `e` for which `2^e <= abs(float) < 2^(e + 1)`, as an `f32`. It is
    /// clamped to the exponents of this format's normal numbers.
    pub(super) fn exponent(self, b: &Builder, floats: Value) -> Value {
        let number = |number: f64| b.number(b.type_of(floats), number);
        let size = b.max(b.builtin(Builtin::Abs, &[floats]), number(2f64.powi(1 - self.bias)));
        let guess = b.builtin(Builtin::Floor, &[b.builtin(Builtin::Log2, &[size])]);
        let guess = b.min(guess, number(self.bias.into()));
        // Just under a power of two, the logarithm rounds up to a whole number.
        let is_too_high = b.gt(b.builtin(Builtin::Exp2, &[guess]), size);
        b.sub(guess, b.convert(b.type_of(floats), is_too_high))
    }

    /// The bits of `f32`s in this format, rounded towards zero.
    pub(super) fn encode(self, b: &Builder, floats: Value) -> Value {
        let (ty, words) = (b.type_of(floats), b.type_of(floats).with_scalar(Scalar::U32));
        let exponent = self.exponent(b, floats);
        let scaled =
            b.div(b.builtin(Builtin::Abs, &[floats]), b.builtin(Builtin::Exp2, &[exponent]));
        // The leading one of a normal number carries into the exponent's field.
        let mantissa = b.convert(words, b.mul(scaled, b.number(ty, 1 << self.mantissa)));
        let field = b.convert(words, b.add(exponent, b.number(ty, self.bias - 1)));
        // Unlike a comparison with zero, this sees the sign of -0.
        let is_negative = b.lt(b.builtin(Builtin::Atan2, &[floats, b.number(ty, -1)]), b.zero(ty));
        let sign = b.shl(b.convert(words, is_negative), b.number(words, self.width - 1));
        b.or(sign, b.add(b.shl(field, b.number(words, self.mantissa)), mantissa))
    }

    /// The `f32`s that `u32`s stand for in this format.
    pub(super) fn decode(self, b: &Builder, bits: Value) -> Value {
        let (words, ty) = (b.type_of(bits), b.type_of(bits).with_scalar(Scalar::F32));
        let field =
            |offset, count| b.builtin(Builtin::ExtractBits, &[bits, b.u32(offset), b.u32(count)]);
        let exponent = b.convert(ty, field(self.mantissa, self.width - 1 - self.mantissa));
        let fraction =
            b.div(b.convert(ty, field(0, self.mantissa)), b.number(ty, 1 << self.mantissa));
        let one = b.number(ty, 1);
        let scale = b.sub(b.max(exponent, one), b.number(ty, self.bias));
        let size = b.mul(b.add(b.min(exponent, one), fraction), b.builtin(Builtin::Exp2, &[scale]));
        let is_negative = b.ne(field(self.width - 1, 1), b.zero(words));
        b.select(size, b.unary(UnaryOp::Negate, size), is_negative)
    }
}

/// The `u32` that holds the low bits of each of two or four integers, the first lowest.
pub(super) fn pack(b: &Builder, integers: &[Value]) -> Value {
    let width = 32 / integers.len() as u32;
    (0..).zip(integers).fold(b.u32(0), |word, (at, &integer)| {
        let field = b.convert(Type::U32, integer);
        b.builtin(Builtin::InsertBits, &[word, field, b.u32(at * width), b.u32(width)])
    })
}

/// The two or four fields of a `u32`, as a vector of integers. Signed ones are extended.
pub(super) fn unpack(b: &Builder, ty: Type, word: Value) -> Value {
    let (word, width) = (b.convert(ty.with_width(1), word), 32 / ty.width());
    let field = |at| b.builtin(Builtin::ExtractBits, &[word, b.u32(at * width), b.u32(width)]);
    b.construct(ty, &(0..ty.width()).map(field).collect::<Vec<_>>())
}

/// Builds `bitcast<ty>(value)`, by way of `u32`s. `None` for the types that have no bits.
pub(super) fn cast(b: &Builder, ty: Type, value: Value) -> Option<Value> {
    let from = b.type_of(value);
    let words = match from.scalar() {
        _ if from == ty => return Some(value),
        Some(Scalar::F32) => SINGLE.encode(b, value),
        Some(Scalar::F16) => {
            let halves = HALF.encode(b, b.convert(from.with_scalar(Scalar::F32), value));
            let words: Vec<_> = components(b, halves).chunks(2).map(|pair| pack(b, pair)).collect();
            b.construct(Type::U32.with_width(from.width() / 2), &words)
        }
        Some(Scalar::I32 | Scalar::U32) => b.convert(from.with_scalar(Scalar::U32), value),
        Some(Scalar::I16 | Scalar::U16 | Scalar::I64 | Scalar::U64 | Scalar::F64) => return None,
        None | Some(Scalar::Bool | Scalar::AbstractInt | Scalar::AbstractFloat) => return None,
    };
    Some(match ty.scalar() {
        Some(Scalar::F32) => SINGLE.decode(b, words),
        Some(Scalar::F16) => {
            let pair = |word| components(b, unpack(b, Type::vector(Scalar::U32, 2), word));
            let halves: Vec<_> = components(b, words).into_iter().flat_map(pair).collect();
            b.convert(ty, HALF.decode(b, b.construct(ty.with_scalar(Scalar::U32), &halves)))
        }
        Some(Scalar::I32 | Scalar::U32) => b.convert(ty, words),
        Some(Scalar::I16 | Scalar::U16 | Scalar::I64 | Scalar::U64 | Scalar::F64) => return None,
        None | Some(Scalar::Bool | Scalar::AbstractInt | Scalar::AbstractFloat) => return None,
    })
}
