//! What the oldest targets lack: the bit functions, `frexp`, `ldexp`, and `select` of integers.
//!
//! The other switches are written in terms of these, so these are rewritten last.

use chiaro_ir::{Builder, Builtin, Module, Op, Scalar, Type, UnaryOp, Value};
use chiaro_transform::FunctionCache;

use crate::{Polyfill, bits, unsigned};

const BIT_FUNCTIONS: [Builtin; 6] = [
    Builtin::CountOneBits,
    Builtin::CountLeadingZeros,
    Builtin::CountTrailingZeros,
    Builtin::FirstLeadingBit,
    Builtin::FirstTrailingBit,
    Builtin::ReverseBits,
];

/// The bits of an `f32` that hold its fraction, and what is added to its exponent.
const FRACTION_BITS: u32 = 23;
const BIAS: i32 = 127;

/// Replaces each call that the switches choose by one of a helper function.
pub(crate) fn call_helpers(on: &Polyfill, module: &mut Module) {
    let (mut helpers, mut walk) = (FunctionCache::default(), module.walk_all());
    while let Some(inst) = walk.next_where(module, |op| matches!(op, Op::Builtin { .. })) {
        let Op::Builtin { function, args } = module.op(inst) else { continue };
        let Some(ty) = module.list(args).first().map(|&it| module.type_of(it)) else { continue };
        let is_chosen = if matches!(function, Builtin::Frexp | Builtin::Ldexp) {
            on.exponents && ty.scalar() == Some(Scalar::F32)
        } else {
            on.bit_functions && BIT_FUNCTIONS.contains(&function) && bits::width_in_bits(ty) == 32
        };
        if !is_chosen {
            continue;
        }
        let helper = helpers.get((function, ty), |_| {
            let types = module.list(args).iter().map(|&it| module.type_of(it));
            let params: Vec<_> = ["e", "exponent"].into_iter().zip(types).collect();
            let (name, result) = (format!("polyfill_{function}"), module.type_of(inst));
            module.define_function(&name, &params, result, |b, args| {
                b.ret(spell_out(b, function, result, args))
            })
        });
        module.set_op(inst, Op::Call { function: helper, args });
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "that leaves the counts and `reverseBits`")]
fn spell_out(b: &Builder, function: Builtin, result: Type, args: &[Value]) -> Option<Value> {
    match function {
        Builtin::Frexp => Some(frexp(b, result, args[0])),
        Builtin::Ldexp => Some(ldexp(b, args[0], args[1])),
        Builtin::FirstLeadingBit | Builtin::FirstTrailingBit => {
            bits::search(b, function, args[0], |function, e| of_words(b, function, e))
        }
        _ => Some(b.bitcast(result, of_words(b, function, unsigned(b, args[0])))),
    }
}

/// A count, or `reverseBits`, of `u32`s.
#[expect(clippy::wildcard_enum_match_arm, reason = "that leaves `countOneBits`")]
fn of_words(b: &Builder, function: Builtin, e: Value) -> Value {
    let number = |number: u32| b.number(b.type_of(e), number);
    let not = |value| b.unary(UnaryOp::Complement, value);
    // Each step has a size of groups of bits, and a mask of every second group.
    let masks = [0x5555_5555, 0x3333_3333, 0x0f0f_0f0f, 0x00ff_00ff, 0x0000_ffff];
    let steps = || (0..).zip(masks).map(|(step, mask)| (number(1 << step), number(mask)));
    let groups = |e, (size, mask)| (b.and(e, mask), b.and(b.shr(e, size), mask));
    let count = |e| {
        steps().fold(e, |e, step| {
            let (low, high) = groups(e, step);
            b.add(low, high)
        })
    };
    match function {
        Builtin::ReverseBits => steps().fold(e, |e, step| {
            let (low, high) = groups(e, step);
            b.or(b.shl(low, step.0), high)
        }),
        // The highest bit is copied into all below it.
        Builtin::CountLeadingZeros => {
            count(not(steps().fold(e, |e, (size, _)| b.or(e, b.shr(e, size)))))
        }
        Builtin::CountTrailingZeros => count(b.and(not(e), b.sub(e, number(1)))),
        _ => count(e),
    }
}

/// WGSL leaves the result open for a subnormal number. It is split like zero, into itself and 0.
fn frexp(b: &Builder, result: Type, e: Value) -> Value {
    let ty = b.type_of(e);
    let [words, integers] = [Scalar::U32, Scalar::I32].map(|scalar| ty.with_scalar(scalar));
    let (bits, number) = (b.bitcast(words, e), |number: u32| b.number(words, number));
    let field = b.and(b.shr(bits, number(FRACTION_BITS)), number(0xff));
    let sign_and_fraction = b.and(bits, number(!(0xff << FRACTION_BITS)));
    let fraction = b.bitcast(ty, b.or(sign_and_fraction, number(0.5f32.to_bits())));
    let exponent = b.sub(b.bitcast(integers, field), b.number(integers, BIAS - 1));
    let is_tiny = b.eq(field, number(0));
    let parts = [b.select(fraction, e, is_tiny), b.select(exponent, b.zero(integers), is_tiny)];
    b.construct(result, &parts)
}

/// Multiplies by two powers of two, since one alone may be out of range where the result is not.
/// The lowest of them is zero, which WGSL allows for any exponent from −127 down.
fn ldexp(b: &Builder, e: Value, exponent: Value) -> Value {
    let (ty, number) = (b.type_of(e), |number: i32| b.number(b.type_of(exponent), number));
    let shift = |bits: u32| b.number(ty.with_scalar(Scalar::U32), bits);
    let power = |of| b.bitcast(ty, b.shl(b.add(of, number(BIAS)), shift(FRACTION_BITS)));
    let exponent = b.clamp(exponent, number(-2 * BIAS), number(2 * BIAS));
    let half = b.shr(exponent, shift(1));
    b.mul(b.mul(e, power(half)), power(b.sub(exponent, half)))
}

/// Makes each `select` of integers or `bool`s by a vector choose one component at a time.
pub(crate) fn split_selects(module: &mut Module) {
    let mut walk = module.walk_all();
    let is_select = |op| matches!(op, Op::Builtin { function: Builtin::Select, .. });
    while let Some(inst) = walk.next_where(module, is_select) {
        let (Op::Builtin { args, .. }, ty) = (module.op(inst), module.type_of(inst)) else {
            continue;
        };
        let &[if_false, if_true, condition] = module.list(args) else { continue };
        if ty.is_float() || module.type_of(condition).is_scalar() {
            continue;
        }
        module.rebuild(inst, |b| {
            let part = |at| {
                b.select(b.part_of(if_false, at), b.part_of(if_true, at), b.part_of(condition, at))
            };
            b.construct(ty, &(0..ty.width()).map(part).collect::<Vec<_>>())
        });
    }
}
