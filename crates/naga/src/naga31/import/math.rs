//! Math functions, among them those of GLSL that WGSL lacks.

use chiaro_ir::{Builder, Builtin, Scalar, Type, Value};
use naga::{MathFunction, RelationalFunction};

use super::coerce::coerce;
use super::{Importer, Result};
use crate::naga31::pairs::MATH;

impl Importer<'_> {
    pub(super) fn math(&mut self, fun: MathFunction, args: &[Value]) -> Result<Value> {
        let types: Vec<_> = args.iter().map(|&arg| self.module.type_of(arg)).collect();
        let function = MATH.ours(fun);
        let fits = function
            .is_some_and(|function| self.module.resolve_builtin(function, &types, false).is_some());
        let mut b = self.builder();
        let widest = types[0].with_width(types.iter().map(|ty| ty.width()).max().unwrap_or(1));
        let converted = match (fun, args) {
            _ if fits => function.map(|function| b.builtin(function, args)),
            (MathFunction::Outer, &[column, row]) => Some(outer(&b, column, row)),
            (MathFunction::Inverse, &[matrix]) => inverse(&b, matrix),
            (MathFunction::Normalize, &[scalar]) => Some(b.builtin(Builtin::Sign, &[scalar])),
            (MathFunction::Dot, &[left, right]) if types[0].is_scalar() => Some(b.mul(left, right)),
            _ => function.map(|function| {
                #[expect(
                    clippy::wildcard_enum_match_arm,
                    reason = "the others take one type throughout"
                )]
                let wanted = |at: usize| match function {
                    Builtin::ExtractBits | Builtin::InsertBits if at + 2 >= args.len() => Type::U32,
                    Builtin::Ldexp if at == 1 => widest.with_scalar(Scalar::I32),
                    _ => widest,
                };
                let args: Vec<_> = args
                    .iter()
                    .enumerate()
                    .map(|(at, &arg)| coerce(&mut b, arg, wanted(at)))
                    .collect();
                b.builtin(function, &args)
            }),
        };
        let is_typed = |&value: &Value| self.module.type_of(value) != Type::VOID;
        converted.filter(is_typed).ok_or_else(|| {
            self.lacks(format!("`{fun:?}` of `{}`", self.module.type_name(types[0])))
        })
    }
}

/// SPIR-V can also choose between matrices, arrays and structs.
pub(super) fn select(b: &mut Builder, reject: Value, accept: Value, condition: Value) -> Value {
    let ty = b.type_of(reject);
    if ty.width() > 0 {
        return b.select(reject, accept, condition);
    }
    let chosen = b.var("chosen", ty, Some(reject));
    b.if_then(condition, |b| _ = b.store(chosen, accept));
    b.load(chosen)
}

pub(super) fn relational(b: &Builder, fun: RelationalFunction, value: Value) -> Value {
    // This looks at the bits, because a target may assume that every float is finite.
    let compare = |op| {
        let (floats, words) =
            [Scalar::F32, Scalar::U32].map(|scalar| b.type_of(value).with_scalar(scalar)).into();
        let magnitude =
            b.and(b.bitcast(words, b.convert(floats, value)), b.number(words, i32::MAX));
        b.binary(op, magnitude, b.number(words, f32::INFINITY.to_bits()))
    };
    match fun {
        RelationalFunction::All => b.builtin(Builtin::All, &[value]),
        RelationalFunction::Any => b.builtin(Builtin::Any, &[value]),
        RelationalFunction::IsNan => compare(chiaro_ir::BinaryOp::Greater),
        RelationalFunction::IsInf => compare(chiaro_ir::BinaryOp::Equal),
    }
}

fn outer(b: &Builder, column: Value, row: Value) -> Value {
    let (ty, count) = (b.type_of(column), b.type_of(row).width());
    let columns: Vec<_> = (0..count).map(|at| b.mul(column, b.member(row, at))).collect();
    b.construct(Type::matrix(ty.scalar().unwrap_or(Scalar::F32), count, ty.width()), &columns)
}

/// The inverse of a square matrix: its transposed cofactors, divided by its determinant.
fn inverse(b: &Builder, matrix: Value) -> Option<Value> {
    let ty = b.type_of(matrix);
    let (scalar, (size, _)) =
        (ty.scalar()?, ty.matrix_shape().filter(|(columns, rows)| columns == rows)?);
    let columns: Vec<_> = (0..size).map(|at| b.member(matrix, at)).collect();
    let cofactor = |column: u32, row: u32| {
        let rows: Vec<_> = (0..size as u8).filter(|&at| u32::from(at) != row).collect();
        let kept: Vec<_> = (0..size)
            .filter(|&at| at != column)
            .map(|at| b.swizzle(columns[at as usize], &rows))
            .collect();
        let minor = match kept[..] {
            [only] => only,
            _ => b.builtin(
                Builtin::Determinant,
                &[b.construct(Type::matrix(scalar, size - 1, size - 1), &kept)],
            ),
        };
        if (column + row).is_multiple_of(2) {
            minor
        } else {
            b.unary(chiaro_ir::UnaryOp::Negate, minor)
        }
    };
    let column = |at| {
        b.construct(
            ty.with_width(size),
            &(0..size).map(|row| cofactor(row, at)).collect::<Vec<_>>(),
        )
    };
    let adjugate = b.construct(ty, &(0..size).map(column).collect::<Vec<_>>());
    Some(b.mul(
        adjugate,
        b.div(b.number(Type::of(scalar), 1), b.builtin(Builtin::Determinant, &[matrix])),
    ))
}
