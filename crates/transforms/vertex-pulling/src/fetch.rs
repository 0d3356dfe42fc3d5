//! From the words of a buffer to the value of an input.

use chiaro_ir::{Builder, Builtin, Scalar, Type, Value};

use crate::format::Number;
use crate::{Attribute, VertexFormat};

/// The components of an attribute, as `f32`, `i32` or `u32`. `word` reads the words that it lies in.
pub(crate) fn decode(b: &Builder, attribute: Attribute, word: impl Fn(u32) -> Value) -> Value {
    let Attribute { format, offset, .. } = attribute;
    let (bits, per_word) =
        (format.bits(), format.bits().len().div_ceil(format.size().div_ceil(4) as usize));
    // By its alignment, a value that starts inside a word also ends in it.
    let skipped = 8 * (offset % 4);
    let decode_word = |(at, bits)| components(b, format.number(), word(at), skipped, bits);
    let parts: Vec<_> = (0..).zip(bits.chunks(per_word)).map(decode_word).collect();
    let value = b.construct(b.type_of(parts[0]).with_width(bits.len() as u32), &parts);
    if format == VertexFormat::Unorm8x4Bgra { b.swizzle(value, &[2, 1, 0, 3]) } else { value }
}

/// The components that one word holds above its lowest `skipped` bits.
fn components(b: &Builder, number: Number, word: Value, skipped: u32, bits: &[u32]) -> Value {
    let unpacked = |function| {
        let word = if skipped == 0 { word } else { b.shr(word, b.u32(skipped)) };
        first_components(b, b.builtin(function, &[word]), bits.len() as u32)
    };
    match (number, bits[0]) {
        (Number::Uint, _) => fields(b, word, skipped, bits),
        (Number::Sint, _) => fields(b, b.bitcast(Type::I32, word), skipped, bits),
        (Number::Float, 32) => b.bitcast(Type::F32, word),
        (Number::Float, _) => unpacked(Builtin::Unpack2x16float),
        (Number::Unorm, 8) => unpacked(Builtin::Unpack4x8unorm),
        (Number::Snorm, 8) => unpacked(Builtin::Unpack4x8snorm),
        (Number::Unorm, 16) => unpacked(Builtin::Unpack2x16unorm),
        (Number::Snorm, 16) => unpacked(Builtin::Unpack2x16snorm),
        (Number::Unorm, _) => fractions(b, fields(b, word, skipped, bits), bits, 0),
        (Number::Snorm, _) => {
            let signed = fields(b, b.bitcast(Type::I32, word), skipped, bits);
            let value = fractions(b, signed, bits, 1);
            b.max(value, b.number(b.type_of(value), -1))
        }
    }
}

/// Moves each field to the top of its own copy of the word, and then down, which extends any sign.
fn fields(b: &Builder, word: Value, skipped: u32, bits: &[u32]) -> Value {
    if bits == [32] {
        return word;
    }
    let ends = bits.iter().scan(skipped, |end, width| {
        *end += width;
        Some(*end)
    });
    let up = vector(b, ends.map(|end| b.u32(32 - end)));
    let down = vector(b, bits.iter().map(|width| b.u32(32 - width)));
    b.shr(b.shl(b.splat(bits.len() as u32, word), up), down)
}

/// Divides each field by the greatest number that it can hold.
fn fractions(b: &Builder, fields: Value, bits: &[u32], sign_bits: u32) -> Value {
    let greatest = bits.iter().map(|width| b.f32(((1 << (width - sign_bits)) - 1) as f32));
    let greatest = vector(b, greatest);
    b.div(b.convert(b.type_of(greatest), fields), greatest)
}

/// Drops the components that an input of type `ty` lacks, and adds those of (0, 0, 0, 1) that the
/// attribute lacks.
pub(crate) fn as_input(b: &Builder, ty: Type, value: Value) -> Value {
    let value = first_components(b, value, ty.width());
    let stored = b.type_of(value);
    let scalar = Type::of(stored.scalar().unwrap_or(Scalar::F32));
    let missing = (stored.width()..ty.width()).map(|at| b.number(scalar, at == 3));
    let parts: Vec<_> = [value].into_iter().chain(missing).collect();
    b.convert(ty, b.construct(stored.with_width(ty.width()), &parts))
}

fn first_components(b: &Builder, value: Value, count: u32) -> Value {
    if b.type_of(value).width() <= count {
        return value;
    }
    b.swizzle(value, &[0, 1, 2][..count as usize])
}

/// A vector of these scalars, or the one scalar.
fn vector(b: &Builder, scalars: impl Iterator<Item = Value>) -> Value {
    let scalars: Vec<_> = scalars.collect();
    b.construct(b.type_of(scalars[0]).with_width(scalars.len() as u32), &scalars)
}
