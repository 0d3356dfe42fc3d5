//! The bit functions of 16 and 64 bits, in terms of those of 32.

use chiaro_ir::{Builder, Builtin, Builtin::*, Scalar, Value};

use crate::bits::{search, width_in_bits};
use crate::{Polyfill, unsigned};

/// A function of one integer that is not 32 bits wide.
pub(crate) fn rewrite(on: &Polyfill, b: &Builder, function: Builtin, e: Value) -> Value {
    let count = |function, value| match width_in_bits(b.type_of(value)) {
        16 => of_short(on, b, function, value),
        _ => of_long(on, b, function, value),
    };
    let position = matches!(function, FirstLeadingBit | FirstTrailingBit)
        .then(|| search(b, function, e, count));
    position.flatten().unwrap_or_else(|| b.bitcast(b.type_of(e), count(function, unsigned(b, e))))
}

/// A function of `u32`s, in the form that the target has.
fn of_word(on: &Polyfill, b: &Builder, function: Builtin, word: Value) -> Value {
    let call = |function, value| b.builtin(function, &[value]);
    let replaced = on.rewrites(function).then(|| search(b, function, word, call));
    replaced.flatten().unwrap_or_else(|| call(function, word))
}

/// A count, or `reverseBits`, of `u16`s.
#[expect(clippy::wildcard_enum_match_arm, reason = "`countOneBits` needs no correction")]
fn of_short(on: &Polyfill, b: &Builder, function: Builtin, e: Value) -> Value {
    let (ty, words) = (b.type_of(e), b.type_of(e).with_scalar(Scalar::U32));
    let (word, sixteen) = (b.convert(words, e), b.number(words, 16));
    let call = |word| of_word(on, b, function, word);
    let result = match function {
        CountLeadingZeros => b.sub(call(word), sixteen),
        CountTrailingZeros => b.min(call(word), sixteen),
        ReverseBits => b.shr(call(word), sixteen),
        _ => call(word),
    };
    b.convert(ty, result)
}

/// A count, or `reverseBits`, of `u64`s.
#[expect(clippy::wildcard_enum_match_arm, reason = "that leaves `countOneBits`")]
fn of_long(on: &Polyfill, b: &Builder, function: Builtin, e: Value) -> Value {
    let (ty, words) = (b.type_of(e), b.type_of(e).with_scalar(Scalar::U32));
    let half = b.number(words, 32);
    let [low, high] =
        [e, b.shr(e, half)].map(|part| of_word(on, b, function, b.convert(words, part)));
    // A run of zeros goes on in the second half only if it fills the first.
    let run = |first, second| b.select(first, b.add(first, second), b.eq(first, half));
    match function {
        CountLeadingZeros => b.convert(ty, run(high, low)),
        CountTrailingZeros => b.convert(ty, run(low, high)),
        ReverseBits => b.or(b.shl(b.convert(ty, low), half), b.convert(ty, high)),
        _ => b.convert(ty, b.add(low, high)),
    }
}
