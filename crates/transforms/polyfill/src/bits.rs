//! Bit fields, and searches for bits.

use chiaro_ir::{Builder, Builtin, Scalar, Type, UnaryOp, Value};

use crate::{Rewriter, unsigned};

/// `extractBits` or `insertBits`, with its field clamped, spelled out, or both.
pub(crate) fn field(
    rewriter: &Rewriter,
    b: &mut Builder,
    function: Builtin,
    args: &[Value],
) -> Option<Value> {
    let &[ref operands @ .., offset, count] = args else { return None };
    let [first, length] = [offset, count].map(|value| rewriter.ranges.of(b.module(), value).max);
    let (offset, count) = if first < 32 && first + length <= 32 {
        rewriter.switches.bit_fields.then_some((offset, count))?
    } else {
        let offset = b.min(offset, b.u32(32));
        // A field at 32 is empty, so it may as well start at 31.
        let count = b.min(count, b.sub(b.u32(32), offset));
        (b.min(offset, b.u32(31)), count)
    };
    Some(match *operands {
        _ if !rewriter.switches.bit_fields => {
            b.builtin(function, &[operands, &[offset, count]].concat())
        }
        [e, bits] => insert(b, e, bits, offset, count),
        _ => extract(b, operands[0], offset, count),
    })
}

/// How many bits lie outside a field. An empty field gives 0, because 32 is too far to shift.
fn spare_bits(b: &Builder, count: Value) -> Value {
    b.and(b.sub(b.u32(32), count), b.u32(31))
}

fn extract(b: &Builder, e: Value, offset: Value, count: Value) -> Value {
    let (ty, spare) = (b.type_of(e), spare_bits(b, count));
    let wide = |value| b.splat(ty.width(), value);
    let at_top = b.shl(b.shr(unsigned(b, e), wide(offset)), wide(spare));
    b.select(b.shr(b.bitcast(ty, at_top), wide(spare)), b.zero(ty), b.eq(count, b.u32(0)))
}

fn insert(b: &Builder, e: Value, bits: Value, offset: Value, count: Value) -> Value {
    let ty = b.type_of(e);
    let ones =
        b.select(b.shr(b.u32(u32::MAX), spare_bits(b, count)), b.u32(0), b.eq(count, b.u32(0)));
    let mask = b.splat(ty.width(), b.shl(ones, offset));
    let moved = b.shl(unsigned(b, bits), b.splat(ty.width(), offset));
    b.bitcast(
        ty,
        b.or(b.and(moved, mask), b.and(unsigned(b, e), b.unary(UnaryOp::Complement, mask))),
    )
}

/// One of the four functions that count zeros or find a bit, in terms of another of them.
#[expect(clippy::wildcard_enum_match_arm, reason = "there is nothing to build for the others")]
pub(crate) fn search(b: &Builder, function: Builtin, e: Value) -> Option<Value> {
    let ty = b.type_of(e);
    let words: Type = ty.with_scalar(Scalar::U32);
    let number = |number: u32| b.number(words, number);
    let call = |function, value| b.builtin(function, &[unsigned(b, value)]);
    // A search that finds no bit gives -1, and a count that finds none gives 32. Subtracting from
    // 31 turns each into the other.
    let result = match function {
        Builtin::CountLeadingZeros => b.sub(number(31), call(Builtin::FirstLeadingBit, e)),
        Builtin::CountTrailingZeros => b.min(call(Builtin::FirstTrailingBit, e), number(32)),
        Builtin::FirstLeadingBit => {
            let magnitude = if ty == words { e } else { b.xor(e, b.shr(e, number(31))) };
            b.sub(number(31), call(Builtin::CountLeadingZeros, magnitude))
        }
        Builtin::FirstTrailingBit => {
            b.select(call(Builtin::CountTrailingZeros, e), number(u32::MAX), b.eq(e, b.zero(ty)))
        }
        _ => return None,
    };
    Some(b.bitcast(ty, result))
}
