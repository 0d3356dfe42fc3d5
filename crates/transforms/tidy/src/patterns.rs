//! Shorter ways to say the same. Each looks at one instruction, and at those that make its operands.

use chiaro_ir::{BinaryOp, Builtin, Module, Op, Swizzle, Type, UnaryOp, Value};
use smallvec::SmallVec;

use crate::constants::Constants;

/// Simplifies an instruction. The result says whether it is gone.
#[expect(clippy::wildcard_enum_match_arm, reason = "no pattern starts at another operation")]
pub(crate) fn simplify(module: &mut Module, inst: Value, constants: &mut Constants) -> bool {
    let ty = module.type_of(inst);
    let same = match module.op(inst) {
        Op::Member { base, index } if base_is_vector(module, base) => {
            pick(module, inst, base, &[index as u8])
        }
        Op::Member { base, index } => match source(module, base) {
            Some(Op::Construct(parts)) => Some(module.list(parts)[index as usize]),
            _ => None,
        },
        Op::Swizzle { vector, swizzle } => pick(module, inst, vector, swizzle.components()),
        Op::Construct(parts) if ty.is_vector() => {
            let parts = SmallVec::<[Value; 4]>::from_slice(module.list(parts));
            gather(module, inst, &parts, constants)
        }
        Op::Construct(columns) if ty.is_matrix() => {
            let columns = SmallVec::<[Value; 4]>::from_slice(module.list(columns));
            transpose_by_hand(module, inst, &columns, constants);
            None
        }
        Op::Convert(value) => match source(module, value) {
            Some(Op::Convert(first))
                if module.type_of(first) == ty && changes_only_sign(module, ty, value) =>
            {
                Some(first)
            }
            _ => None,
        },
        Op::Unary { op: UnaryOp::Not, value } => negation(module, inst, value),
        Op::Builtin { function: Builtin::Transpose, .. } => {
            transposed(module, inst).and_then(|it| transposed(module, it))
        }
        Op::Binary { op: BinaryOp::Multiply, left, right } => {
            product(module, inst, [left, right], constants);
            None
        }
        _ => None,
    };
    let Some(same) = same else { return false };
    // A name that the shader's author gave stays, unless it would only make a copy of another name.
    if module.name(inst).is_some() && module.name(same).is_none() {
        module.set_op(inst, Op::Let(same));
    } else {
        module.replace(inst, same);
    }
    true
}

fn base_is_vector(module: &Module, base: Value) -> bool {
    module.type_of(base).is_vector()
}

/// What makes a value, unless it has a name to be known by.
fn source(module: &Module, value: Value) -> Option<Op> {
    module.name(value).is_none().then(|| module.op(value))
}

fn changes_only_sign(module: &Module, ty: Type, value: Value) -> bool {
    let own = module.type_of(value);
    ty.is_integer() && own.is_integer() && module.types.size(ty) == module.types.size(own)
}

/// Where one component of a scalar or vector comes from: a vector and an index, or a scalar and 0.

fn origin(module: &Module, value: Value, mut index: u8) -> (Value, u8) {
    match source(module, value) {
        Some(Op::Member { base, index }) if base_is_vector(module, base) => (base, index as u8),
        Some(Op::Swizzle { vector, swizzle }) => (vector, swizzle.components()[usize::from(index)]),
        Some(Op::Splat(scalar)) => (scalar, 0),
        Some(Op::Construct(parts)) => {
            for &part in module.list(parts) {
                match index.checked_sub(module.type_of(part).width() as u8) {
                    Some(rest) => index = rest,
                    None => return (part, index),
                }
            }
            (value, index)
        }
        _ => (value, index),
    }
}

/// Takes components from where a vector has them from. The result is a value that is the same, if there is one.
fn pick(module: &mut Module, inst: Value, vector: Value, components: &[u8]) -> Option<Value> {
    let origins: SmallVec<[_; 4]> =
        components.iter().map(|&index| origin(module, vector, index)).collect();
    let base = origins[0].0;
    let (base, indices) = match origins.iter().all(|origin| origin.0 == base) {
        true => (base, origins.iter().map(|origin| origin.1).collect()),
        false => (vector, SmallVec::from_slice(components)),
    };
    let Some(op) = selection(module, base, &indices) else { return Some(base) };
    if base != vector {
        module.set_op(inst, op);
    }
    None
}

/// The operation that takes these components of a scalar or vector. `None` if they are all of it.
fn selection(module: &Module, base: Value, indices: &SmallVec<[u8; 4]>) -> Option<Op> {
    let width = module.type_of(base).width();
    match indices[..] {
        _ if indices.iter().copied().eq(0..width as u8) => None,
        _ if width == 1 => Some(Op::Splat(base)),
        [index] => Some(Op::Member { base, index: index.into() }),
        _ => Swizzle::new(indices).map(|swizzle| Op::Swizzle { vector: base, swizzle }),
    }
}

/// Joins the neighbours among a vector's parts that come from one vector.
fn gather(
    module: &mut Module,
    inst: Value,
    parts: &[Value],
    constants: &mut Constants,
) -> Option<Value> {
    if parts.iter().all(|&part| part == parts[0]) && module.type_of(parts[0]).is_scalar() {
        module.set_op(inst, Op::Splat(parts[0]));
        return None;
    }
    let base_of = |module: &Module, part: Value| {
        let is_pick = matches!(source(module, part), Some(Op::Member { .. } | Op::Swizzle { .. }));
        Some(origin(module, part, 0).0).filter(|&base| is_pick && base != part)
    };
    let bases: SmallVec<[_; 4]> = parts.iter().map(|&part| (part, base_of(module, part))).collect();
    let mut joined = SmallVec::<[Value; 4]>::new();
    for run in bases.chunk_by(|left, right| left.1.is_some() && left.1 == right.1) {
        let &[(first, Some(base)), _, ..] = run else {
            joined.push(run[0].0);
            continue;
        };
        let all = run.iter().flat_map(|&(part, _)| {
            (0..module.type_of(part).width() as u8).map(move |at| (part, at))
        });
        let indices: SmallVec<[u8; 4]> = all.map(|(part, at)| origin(module, part, at).1).collect();
        let ty = module.type_of(first).with_width(indices.len() as u32);
        match selection(module, base, &indices) {
            None if run.len() == parts.len() => return Some(base),
            None => joined.push(base),
            Some(op) if run.len() == parts.len() => {
                module.set_op(inst, op);
                return None;
            }
            Some(op) => {
                let part = module.before(inst).push(op, ty);
                constants.settle(module, part);
                joined.push(module.resolve(part));
            }
        }
    }
    if joined.len() < parts.len() {
        let joined = module.new_list(&joined);
        module.set_op(inst, Op::Construct(joined));
    }
    None
}

fn negation(module: &mut Module, inst: Value, value: Value) -> Option<Value> {
    use BinaryOp::*;
    if let Some(Op::Unary { op: UnaryOp::Not, value }) = source(module, value) {
        return Some(value);
    }
    // A NaN is neither less than a number nor at least that number.
    if let Some(Op::Binary { op, left, right }) = source(module, value)
        && module.type_of(left).is_integer()
        && let pairs = [(Equal, NotEqual), (Less, GreaterEqual), (Greater, LessEqual)]
        && let Some(&(first, second)) = pairs.iter().find(|pair| pair.0 == op || pair.1 == op)
    {
        module
            .set_op(inst, Op::Binary { op: if op == first { second } else { first }, left, right });
    }
    None
}

/// Slang stores a matrix as an array of vectors, and transposes that one component at a time.
fn transpose_by_hand(
    module: &mut Module,
    inst: Value,
    columns: &[Value],
    constants: &mut Constants,
) -> Option<()> {
    let ty = module.type_of(inst);
    let (count, rows) = ty.matrix_shape()?;
    let source_of = |column: usize, row: u8| {
        let (part, index) = origin(module, columns[column], row);
        let (vector, index) = origin(module, part, index);
        (part != columns[column]
            && usize::from(index) == column
            && module.type_of(vector).width() == count)
            .then_some(vector)
    };
    let vectors: SmallVec<[Value; 4]> =
        (0..rows as u8).map(|row| source_of(0, row)).collect::<Option<_>>()?;
    let is_row =
        |(row, &vector)| (1..columns.len()).all(|column| source_of(column, row) == Some(vector));
    (0..).zip(&vectors).all(is_row).then_some(())?;
    let matrix = module.before(inst).construct(Type::matrix(ty.scalar()?, rows, count), &vectors);
    constants.settle(module, matrix);
    let args = module.new_list(&[module.resolve(matrix)]);
    module.set_op(inst, Op::Builtin { function: Builtin::Transpose, args });
    Some(())
}

/// The matrix that a value is the transpose of.
fn transposed(module: &Module, value: Value) -> Option<Value> {
    let Op::Builtin { function: Builtin::Transpose, args } = module.op(value) else { return None };
    Some(module.list(args)[0])
}

/// HLSL's matrices reach SPIR-V as their transposes, and its products the other way round.
fn product(module: &mut Module, inst: Value, [left, right]: [Value; 2], constants: &mut Constants) {
    let op = BinaryOp::Multiply;
    let plain = |value| {
        if module.type_of(value).is_vector() {
            Some(value)
        } else {
            source(module, value).and(transposed(module, value))
        }
    };
    let (Some(right), Some(left)) = (plain(left), plain(right)) else { return };
    match [left, right].map(|value| module.type_of(value).is_matrix()) {
        [false, false] => {}
        [true, true] => {
            let swapped = module.before(inst).mul(left, right);
            constants.settle(module, swapped);
            let args = module.new_list(&[module.resolve(swapped)]);
            module.set_op(inst, Op::Builtin { function: Builtin::Transpose, args });
        }
        _ => module.set_op(inst, Op::Binary { op, left, right }),
    }
}
