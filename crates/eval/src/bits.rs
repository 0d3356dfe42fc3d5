//! The builtin functions that count, move, pack and unpack bits.

use chiaro_ir::Builtin::{self, *};
use chiaro_ir::{Literal, Scalar, Type};

use crate::arithmetic::Arithmetic;
use crate::error::Fault;
use crate::limits::integer_bits;
use crate::numbers::Numbers;

/// Computes a function on bits. `None` for any other function.
pub(crate) fn builtin(
    steps: &Arithmetic,
    function: Builtin,
    args: &[Numbers],
    ty: Type,
) -> Option<Numbers> {
    on_words(steps, function, args, ty).or_else(|| packing(steps, function, args.first()?, ty))
}

/// The functions that treat each component as a word of as many bits as its type has.
fn on_words(steps: &Arithmetic, function: Builtin, args: &[Numbers], ty: Type) -> Option<Numbers> {
    let e = args.first().filter(|_| steps.scalar.is_integer())?;
    let (signed, width) = (steps.scalar.is_signed_integer(), integer_bits(steps.scalar));
    // The bits of a `u64` above those of the word.
    let unused = u64::BITS - width;
    let each = |result: &dyn Fn(u64) -> i64| Numbers::from_ints(ty, |at| result(e.bits(at)));
    let field = |offset: &Numbers, count: &Numbers| {
        steps.require(offset.int(0) + count.int(0) <= width.into(), Fault::BitFieldTooWide);
        let offset = (offset.bits(0) as u32).min(width);
        (offset, (count.bits(0) as u32).min(width - offset))
    };
    Some(match (function, args) {
        (CountLeadingZeros, _) => each(&|word| (word.leading_zeros() - unused).into()),
        (CountOneBits, _) => each(&|word| word.count_ones().into()),
        (CountTrailingZeros, _) => each(&|word| word.trailing_zeros().min(width).into()),
        (ReverseBits, _) => each(&|word| (word.reverse_bits() >> unused) as i64),
        (FirstLeadingBit, _) => each(&|word| {
            // For a negative number, it is the highest bit that differs from the sign.
            let is_negative = signed && word >> (width - 1) != 0;
            let word = if is_negative { !word << unused >> unused } else { word };
            word.checked_ilog2().map_or(-1, i64::from)
        }),
        (FirstTrailingBit, _) => {
            each(&|word| if word == 0 { -1 } else { word.trailing_zeros().into() })
        }
        (ExtractBits, [_, offset, count]) => {
            let (offset, count) = field(offset, count);
            Numbers::from_ints(ty, |at| extract(e.bits(at), offset, count, signed))
        }
        (InsertBits, [_, new, offset, count]) => {
            let (offset, count) = field(offset, count);
            let mask = (((1u128 << count) - 1) << offset) as u64;
            Numbers::from_bits(ty, |at| {
                (e.bits(at) & !mask) | (new.bits(at).unbounded_shl(offset) & mask)
            })
        }
        (Dot4I8Packed | Dot4U8Packed, [a, b]) => {
            let byte =
                |e: &Numbers, at: u32| extract(e.bits(0), 8 * at, 8, function == Dot4I8Packed);
            Numbers::from_ints(ty, |_| (0..4).map(|at| byte(a, at) * byte(b, at)).sum())
        }
        _ => return None,
    })
}

/// The functions that pack a vector into one word, or unpack it.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other function gives `None`")]
fn packing(steps: &Arithmetic, function: Builtin, e: &Numbers, ty: Type) -> Option<Numbers> {
    // The bits that each component gets. The vector is either the argument or the result.
    let width = 32 / e.count().max(ty.width() as usize).max(1) as u32;
    let pack = |part: &dyn Fn(usize) -> i64| {
        let place = |at| (part(at) & ((1 << width) - 1)) << (at as u32 * width);
        Numbers::from_ints(ty, |_| (0..e.count()).map(place).sum())
    };
    let unpack = |at: usize, signed| extract(e.bits(0), at as u32 * width, width, signed);
    // The integer that stands for 1.0.
    let scale = |signed: bool| ((1u64 << (width - u32::from(signed))) - 1) as f64;
    let normalized = |at, signed: bool| {
        let clamped = e.float(at).clamp(if signed { -1.0 } else { 0.0 }, 1.0);
        (0.5 + scale(signed) * clamped).floor() as i64
    };
    Some(match function {
        Pack4x8snorm | Pack2x16snorm => pack(&|at| normalized(at, true)),
        Pack4x8unorm | Pack2x16unorm => pack(&|at| normalized(at, false)),
        Pack4xI8 | Pack4xU8 => pack(&|at| e.int(at)),
        Pack4xI8Clamp => pack(&|at| e.int(at).clamp(-128, 127)),
        Pack4xU8Clamp => pack(&|at| e.int(at).min(255)),
        Pack2x16float => pack(&|at| steps.narrow(Scalar::F16, e.float(at)).to_bits() as i64),
        Unpack4x8snorm | Unpack2x16snorm => {
            Numbers::from_floats(ty, |at| (unpack(at, true) as f64 / scale(true)).max(-1.0))
        }
        Unpack4x8unorm | Unpack2x16unorm => {
            Numbers::from_floats(ty, |at| unpack(at, false) as f64 / scale(false))
        }
        Unpack4xI8 | Unpack4xU8 => Numbers::from_ints(ty, |at| unpack(at, function == Unpack4xI8)),
        Unpack2x16float => Numbers::from_floats(ty, |at| {
            let half = Literal::from_bits(Scalar::F16, unpack(at, false) as u64);
            steps.narrow(Scalar::F32, half.to_f64()).to_f64()
        }),
        _ => return None,
    })
}

/// `count` bits from `offset` on, extended with zeros or with the sign.
fn extract(bits: u64, offset: u32, count: u32, signed: bool) -> i64 {
    if count == 0 {
        return 0;
    }
    let top = bits << (64 - offset - count);
    if signed { top as i64 >> (64 - count) } else { (top >> (64 - count)) as i64 }
}
