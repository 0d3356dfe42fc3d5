//! Operations on constants.

use chiaro_ir::{Builtin, Constant, Literal, Module, Op, Scalar, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::arithmetic::Arithmetic;
use crate::check::check;
use crate::compute;
use crate::error::{Error, Fault};
use crate::limits::largest_float;
use crate::numbers::Numbers;
use crate::outcome::Outcome;

type Parts = SmallVec<[Value; 4]>;

/// Computes an operation on constants, and returns the constant result, of type `ty`. It also
/// reports the errors of [`check`].
///
/// The operands must already have the types that the operation takes. `Convert` also makes
/// abstract arrays and structs concrete.
pub fn fold(module: &mut Module, op: Op, ty: Type) -> Result<Value, Error> {
    // By far the commonest case is a literal that takes a concrete type.
    if let Op::Convert(value) = op
        && let Some(literal) = module.literal(value)
    {
        return convert_scalar(module, literal, ty);
    }
    fold_any(module, op, ty)
}

#[expect(clippy::wildcard_enum_match_arm, reason = "`calculate` takes or refuses the rest")]
fn fold_any(module: &mut Module, op: Op, ty: Type) -> Result<Value, Error> {
    check(module, op)?;
    match op {
        Op::Let(value) => module.is_constant(value).then_some(value),
        Op::Member { base, index } => module.constant_part(base, index),
        Op::Index { base, index } => {
            module.as_u32(index).and_then(|index| module.constant_part(base, index))
        }
        Op::Swizzle { vector, swizzle } => {
            let parts =
                swizzle.components().iter().map(|&at| module.constant_part(vector, at.into()));
            let parts: Option<Parts> = parts.collect();
            parts.map(
                |parts| {
                    if ty.is_scalar() { parts[0] } else { module.composite_constant(ty, &parts) }
                },
            )
        }
        Op::Construct(args) => construct(module, Parts::from_slice(module.list(args)), ty),
        Op::Splat(part) => module.is_constant(part).then(|| module.splat_constant(ty, part)),
        Op::Convert(value) => return convert(module, value, ty, &mut FxHashMap::default()),
        Op::Builtin { function: function @ (Builtin::Frexp | Builtin::Modf), args } => {
            let value =
                module.list(args).first().and_then(|&arg| Numbers::of_constant(module, arg));
            value.and_then(|value| compute::split(function, &value)).map(|members| {
                let members = members.map(|member| member.intern(module));
                module.composite_constant(ty, &members)
            })
        }
        _ => match calculate(module, op, ty) {
            Some(Outcome { fault: Some(_), .. }) => return Err(unrepresentable(module, op, ty)),
            outcome => outcome.map(|outcome| outcome.value.intern(module)),
        },
    }
    .ok_or_else(not_constant)
}

#[expect(clippy::wildcard_enum_match_arm, reason = "any other operation is not a const-expression")]
fn calculate(module: &Module, op: Op, ty: Type) -> Option<Outcome> {
    let numbers = |value| Numbers::of_constant(module, value);
    match op {
        Op::Unary { op, value } => {
            Some(Outcome { value: compute::unary(op, &numbers(value)?), fault: None })
        }
        Op::Binary { op, left, right } => {
            Some(compute::binary(op, &numbers(left)?, &numbers(right)?, ty))
        }
        Op::Bitcast(value) => Some(compute::bitcast(&numbers(value)?, ty)),
        // WGSL allows either of the two nearest `f16` values. GPUs take the nearer one, but Tint
        // folds towards zero, and a constant should have the same bits here as in a browser.
        Op::Builtin { function: function @ Builtin::Pack2x16float, args } => {
            let pair = numbers(*module.list(args).first()?)?;
            compute::builtin(
                function,
                &[Numbers::from_floats(pair.ty(), |at| f16_towards_zero(pair.float(at)))],
                ty,
            )
        }
        Op::Builtin { function, args } => {
            let args = module.list(args).iter().map(|&arg| numbers(arg));
            compute::builtin(function, &args.collect::<Option<SmallVec<[_; 4]>>>()?, ty)
        }
        _ => None,
    }
}

/// Rounds towards zero. A number that is out of range stays as it is, so that it is still refused.
fn f16_towards_zero(number: f64) -> f64 {
    let nearest = Literal::from_f64(Scalar::F16, number);
    let step = u64::from(nearest.to_f64().abs() > number.abs());
    if number.abs() > largest_float(Scalar::F16) {
        number
    } else {
        Literal::from_bits(Scalar::F16, nearest.to_bits() - step).to_f64()
    }
}

fn construct(module: &mut Module, mut parts: Parts, ty: Type) -> Option<Value> {
    if !parts.iter().all(|&part| module.is_constant(part)) {
        return None;
    }
    if ty.is_vector() && parts.len() < ty.width() as usize {
        for arg in std::mem::take(&mut parts) {
            match module.type_of(arg).width() {
                1 => parts.push(arg),
                width => parts.extend((0..width).filter_map(|at| module.constant_part(arg, at))),
            }
        }
    }
    Some(module.composite_constant(ty, &parts))
}

/// Converts a constant of any type. `done` holds the arrays that have been converted already,
/// because one array may be a part of another many times, which would take exponential time.
fn convert(
    module: &mut Module,
    value: Value,
    ty: Type,
    done: &mut FxHashMap<Value, Value>,
) -> Result<Value, Error> {
    let constant = module.as_constant(value).ok_or_else(not_constant)?;
    if module.type_of(value) == ty {
        return Ok(value);
    }
    if let Some(literal) = module.literal(value) {
        return convert_scalar(module, literal, ty);
    }
    if let Some(&converted) = done.get(&value) {
        return Ok(converted);
    }
    let mut part = |module: &mut Module, part, at: usize| {
        let ty = module.types.part(ty, at as u32).ok_or_else(not_constant)?;
        convert(module, part, ty, done)
    };
    let converted = match constant {
        Constant::Splat(each) => {
            let each = part(module, each, 0)?;
            module.splat_constant(ty, each)
        }
        Constant::Composite(list) => {
            let mut parts = Parts::from_slice(module.list(list));
            for (at, slot) in parts.iter_mut().enumerate() {
                *slot = part(module, *slot, at)?;
            }
            module.composite_constant(ty, &parts)
        }
        Constant::Zero | Constant::Scalar(_) => module.zero(ty),
    };
    if module.types.depth(ty) > 0 {
        done.insert(value, converted);
    }
    Ok(converted)
}

// Not inlined, so that the stack frames of the recursion in `convert` stay small.
#[inline(never)]
fn convert_scalar(module: &mut Module, literal: Literal, ty: Type) -> Result<Value, Error> {
    let steps = Arithmetic::new(ty.scalar().ok_or_else(not_constant)?);
    let converted = compute::convert_literal(&steps, literal);
    if steps.fault() == Some(Fault::Unrepresentable) {
        let number = Numbers::from(literal);
        let name = steps.scalar.name();
        return Err(Error::new(format_args!("{number} is out of range for `{name}`")));
    }
    Ok(module.constant(converted))
}

fn not_constant() -> Error {
    Error::new(format_args!("this is not a const-expression"))
}

#[cold]
#[expect(clippy::wildcard_enum_match_arm, reason = "no other operation can have a fault")]
fn unrepresentable(module: &Module, op: Op, ty: Type) -> Error {
    let show =
        |value| Numbers::of_constant(module, value).map(|n| n.to_string()).unwrap_or_default();
    let name = module.type_name(ty);
    let expression = match op {
        Op::Binary { op, left, right } => format!("{} {} {}", show(left), op.symbol(), show(right)),
        Op::Bitcast(value) => format!("bitcast<{name}>({})", show(value)),
        Op::Builtin { function, args } => {
            let args: Vec<_> = module.list(args).iter().map(|&arg| show(arg)).collect();
            format!("{function}({})", args.join(", "))
        }
        _ => return not_constant(),
    };
    let problem = if ty.is_float() { "has no finite result in" } else { "is out of range for" };
    Error::new(format_args!("`{expression}` {problem} `{name}`"))
}
