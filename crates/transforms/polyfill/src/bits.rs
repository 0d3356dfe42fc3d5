//! Bit fields, and searches for bits, in integers of any width.

use chiaro_ir::{Builder, Builtin, Type, UnaryOp, Value};

use crate::{Rewriter, unsigned};

/// How many bits each component of an integer type has.
pub(crate) fn width_in_bits(ty: Type) -> u32 {
    ty.scalar().map_or(32, |scalar| 8 * scalar.size())
}

/// `extractBits` or `insertBits`, with its field clamped, spelled out, or both.
pub(crate) fn field(
    rewriter: &Rewriter,
    b: &mut Builder,
    function: Builtin,
    args: &[Value],
) -> Option<Value> {
    let &[ref operands @ .., offset, count] = args else { return None };
    let (on, bits) = (rewriter.switches, width_in_bits(b.type_of(operands[0])));
    let is_spelled_out = on.bit_fields || (on.word_bit_functions && bits != 32);
    let [first, length] = [offset, count].map(|value| rewriter.ranges.of(b.module(), value).max);
    let (offset, count) = if first < bits.into() && first + length <= bits.into() {
        is_spelled_out.then_some((offset, count))?
    } else {
        let offset = b.min(offset, b.u32(bits));
        // A field past the last bit is empty, so it may as well start at that bit.
        let count = b.min(count, b.sub(b.u32(bits), offset));
        (b.min(offset, b.u32(bits - 1)), count)
    };
    Some(match *operands {
        _ if !is_spelled_out => b.builtin(function, &[operands, &[offset, count]].concat()),
        [e, bits] => insert(b, e, bits, offset, count),
        _ => extract(b, operands[0], offset, count),
    })
}

/// How many bits of a `ty` lie outside a field. An empty field gives 0, because the whole width is too
/// far to shift.
fn spare_bits(b: &Builder, ty: Type, count: Value) -> Value {
    let bits = width_in_bits(ty);
    b.and(b.sub(b.u32(bits), count), b.u32(bits - 1))
}

/// An integer with every bit set.
fn all_ones(b: &Builder, ty: Type) -> Value {
    // A float that is too large for an unsigned integer becomes its highest value.
    b.number(ty, f64::MAX)
}

fn extract(b: &Builder, e: Value, offset: Value, count: Value) -> Value {
    let ty = b.type_of(e);
    let (spare, wide) = (spare_bits(b, ty, count), |value| b.splat(ty.width(), value));
    let at_top = b.shl(b.shr(unsigned(b, e), wide(offset)), wide(spare));
    b.select(b.shr(b.bitcast(ty, at_top), wide(spare)), b.zero(ty), b.eq(count, b.u32(0)))
}

fn insert(b: &Builder, e: Value, bits: Value, offset: Value, count: Value) -> Value {
    let ty = b.type_of(e);
    let word = ty.scalar().map_or(Type::U32, |scalar| Type::of(scalar.unsigned()));
    let ones = b.shr(all_ones(b, word), spare_bits(b, ty, count));
    let ones = b.select(ones, b.zero(word), b.eq(count, b.u32(0)));
    let mask = b.splat(ty.width(), b.shl(ones, offset));
    let moved = b.shl(unsigned(b, bits), b.splat(ty.width(), offset));
    b.bitcast(
        ty,
        b.or(b.and(moved, mask), b.and(unsigned(b, e), b.unary(UnaryOp::Complement, mask))),
    )
}

/// One of the four functions that count zeros or find a bit, in terms of another of them. `call` builds
/// that one, for an unsigned argument.
#[expect(clippy::wildcard_enum_match_arm, reason = "there is nothing to build for the others")]
pub(crate) fn search(
    b: &Builder,
    function: Builtin,
    e: Value,
    call: impl Fn(Builtin, Value) -> Value,
) -> Option<Value> {
    let (ty, bits) = (b.type_of(e), width_in_bits(b.type_of(e)));
    let words = ty.with_scalar(ty.scalar()?.unsigned());
    let number = |number: u32| b.number(words, number);
    let call = |function, value| call(function, unsigned(b, value));
    // A search that finds no bit gives -1, and a count that finds none gives the width. Subtracting
    // from the last bit's number turns each into the other.
    let result = match function {
        Builtin::CountLeadingZeros => b.sub(number(bits - 1), call(Builtin::FirstLeadingBit, e)),
        Builtin::CountTrailingZeros => b.min(call(Builtin::FirstTrailingBit, e), number(bits)),
        Builtin::FirstLeadingBit => {
            let signs = || b.shr(e, b.number(Type::U32.with_width(ty.width()), bits - 1));
            let magnitude = if ty == words { e } else { b.xor(e, signs()) };
            b.sub(number(bits - 1), call(Builtin::CountLeadingZeros, magnitude))
        }
        Builtin::FirstTrailingBit => {
            b.select(call(Builtin::CountTrailingZeros, e), all_ones(b, words), b.eq(e, b.zero(ty)))
        }
        _ => return None,
    };
    Some(b.bitcast(ty, result))
}
