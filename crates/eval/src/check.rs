//! The errors that one constant operand can cause, even if the other operands are not constant.

use std::cmp::Ordering;

use chiaro_ir::{BinaryOp, Builtin, List, Module, Op, Scalar, Value};

use crate::error::{Error, Fault, ensure};
use crate::limits::{highest_exponent, integer_bits};
use crate::numbers::Numbers;

/// Checks those operands of an operation that are constants. The others may be anything.
///
/// Call it again once overrides have values. For buffer views, also call
/// [`check_view`](crate::check_view).
#[expect(
    clippy::wildcard_enum_match_arm,
    reason = "no constant operand makes another operation an error"
)]
pub fn check(module: &Module, op: Op) -> Result<(), Error> {
    match op {
        Op::Index { base, index } => check_index(module, base, index),
        Op::Binary { op, left, right } if module.is_constant(right) => {
            check_right_side(module, op, left, right)
        }
        Op::Builtin { function, args } if function.is_texture() => {
            check_texture(module, function, args)
        }
        Op::Builtin { function, args } => check_builtin(module, function, module.list(args)),
        _ => Ok(()),
    }
}

/// The components of an integer constant, cut down to an `i64`. Anything else has none.
fn ints(module: &Module, value: Value) -> impl Iterator<Item = i64> {
    let ints = (0..module.type_of(value).width())
        .filter_map(move |at| module.component(value, at)?.as_integer());
    ints.map(|int| int.try_into().unwrap_or(i64::MAX))
}

fn check_range(
    module: &Module,
    what: &str,
    value: Value,
    low: i64,
    high: i64,
) -> Result<(), Error> {
    for int in ints(module, value) {
        ensure!((low..=high).contains(&int), "{what} must be from {low} to {high}, but is {int}");
    }
    Ok(())
}

fn check_index(module: &Module, base: Value, index: Value) -> Result<(), Error> {
    let Some(index) = ints(module, index).next() else { return Ok(()) };
    let ty = module.type_of(base).pointee();
    ensure!(index >= 0, "the index {index} is negative");
    let count = module.types.part_count(ty).map_or(i64::MAX, i64::from);
    ensure!(
        index < count || count == i64::MAX,
        "the index {index} is out of range for `{}`, whose last is {}",
        module.type_name(ty),
        count - 1
    );
    Ok(())
}

fn check_right_side(module: &Module, op: BinaryOp, left: Value, right: Value) -> Result<(), Error> {
    if matches!(op, BinaryOp::Divide | BinaryOp::Remainder) {
        ensure!(ints(module, right).all(|int| int != 0), "{}", Fault::DivisionByZero);
    }
    if !op.is_shift() {
        return Ok(());
    }
    use Scalar::*;
    match module.type_of(left).scalar() {
        Some(I32 | U32) => check_range(module, "the count of a 32-bit shift", right, 0, 31),
        Some(I64 | U64) => check_range(module, "the count of a 64-bit shift", right, 0, 63),
        Some(I16 | U16) => check_range(module, "the count of a 16-bit shift", right, 0, 15),
        // An abstract integer may be shifted by any count, and the other types by none.
        Some(AbstractInt | AbstractFloat | F32 | F16 | F64 | Bool) | None => Ok(()),
    }
}

fn check_texture(module: &Module, function: Builtin, args: List) -> Result<(), Error> {
    let Some(args) = module.texture_args(function, args) else { return Ok(()) };
    if let Some(component) = args.component {
        check_range(module, "the component to gather", component, 0, 3)?;
    }
    args.offset.map_or(Ok(()), |offset| check_range(module, "a texel offset", offset, -8, 7))
}

/// If both values are constants, the first pair of their components that compares as `order`.
fn pair_in_order(module: &Module, a: Value, b: Value, order: Ordering) -> Option<[Numbers; 2]> {
    let a = Numbers::of_constant(module, a)?;
    let b = Numbers::of_constant(module, b)?;
    let at = (0..a.count()).find(|&at| a.compare(&b, at) == Some(order))?;
    Some([a.literal(at).into(), b.literal(at).into()])
}

fn check_builtin(module: &Module, function: Builtin, args: &[Value]) -> Result<(), Error> {
    use Builtin::*;
    match (function, args) {
        (Clamp, &[_, low, high]) => match pair_in_order(module, low, high, Ordering::Greater) {
            Some([low, high]) => Err(Error::new(format_args!(
                "the low limit of `clamp`, {low}, is greater than its high limit, {high}"
            ))),
            None => Ok(()),
        },
        (Smoothstep, &[edge0, edge1, _]) => {
            match pair_in_order(module, edge0, edge1, Ordering::Equal) {
                Some([edge, _]) => Err(Error::new(format_args!(
                    "the edges of `smoothstep` must differ, but both are {edge}"
                ))),
                None => Ok(()),
            }
        }
        (Ldexp, &[e, exponent]) => {
            let most = module.type_of(e).scalar().map_or(i64::MAX, highest_exponent);
            for int in ints(module, exponent) {
                ensure!(
                    int <= most,
                    "the exponent of `ldexp` must be at most {most}, but is {int}"
                );
            }
            Ok(())
        }
        (ExtractBits | InsertBits, &[e, .., offset, count]) => {
            let bits = module.type_of(e).scalar().map_or(0, integer_bits);
            for (offset, count) in ints(module, offset).zip(ints(module, count)) {
                ensure!(
                    offset + count <= bits.into(),
                    "the offset and count of `{function}` must add up to at most {bits}, \
                     but are {offset} and {count}"
                );
            }
            Ok(())
        }
        (SubgroupBroadcast | SubgroupShuffle, &[_, id]) => {
            check_range(module, "a subgroup invocation id", id, 0, 127)
        }
        (QuadBroadcast, &[_, id]) => check_range(module, "a quad invocation id", id, 0, 3),
        (SubgroupShuffleDown | SubgroupShuffleUp, &[_, delta]) => {
            check_range(module, "the delta of a shuffle", delta, 0, 127)
        }
        (SubgroupShuffleXor, &[_, mask]) => {
            check_range(module, "the mask of a shuffle", mask, 0, 127)
        }
        _ => Ok(()),
    }
}
