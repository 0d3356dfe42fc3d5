//! Matrices and geometry, in terms of vectors.

use chiaro_ir::{BinaryOp, Builder, Builtin, Type, UnaryOp, Value};

use super::reduce;

/// A vector or matrix from each of its components or columns.
fn from_parts(b: &Builder, ty: Type, part: impl Fn(u32) -> Value) -> Value {
    let count = ty.matrix_shape().map_or(ty.width(), |(columns, _)| columns);
    b.construct(ty, &(0..count).map(part).collect::<Vec<_>>())
}

fn dot(b: &Builder, left: Value, right: Value) -> Value {
    reduce(b, BinaryOp::Add, b.mul(left, right))
}

/// The product of a matrix and a column vector.
fn transform(b: &Builder, matrix: Value, vector: Value) -> Value {
    let term = |at| b.mul(b.member(matrix, at), b.member(vector, at));
    (1..b.type_of(vector).width()).fold(term(0), |sum, at| b.add(sum, term(at)))
}

/// An operator with a matrix on at least one side.
pub(super) fn binary(b: &Builder, op: BinaryOp, ty: Type, left: Value, right: Value) -> Value {
    let column = |value, at| if b.type_of(value).is_matrix() { b.member(value, at) } else { value };
    // The width of a matrix is 0, and that of a scalar 1.
    match (op, b.type_of(left).width(), b.type_of(right).width()) {
        (BinaryOp::Multiply, 0, 0) => {
            from_parts(b, ty, |at| transform(b, left, b.member(right, at)))
        }
        (BinaryOp::Multiply, 0, 2..) => transform(b, left, right),
        (BinaryOp::Multiply, 2.., 0) => from_parts(b, ty, |at| dot(b, left, b.member(right, at))),
        _ => from_parts(b, ty, |at| b.binary(op, column(left, at), column(right, at))),
    }
}

/// The determinant of these rows of these columns, by expansion along the first column.
fn determinant(b: &Builder, columns: &[Value], rows: &[u32]) -> Value {
    let term = |at: usize| match b.member(columns[0], rows[at]) {
        entry if rows.len() == 1 => entry,
        entry => {
            b.mul(entry, determinant(b, &columns[1..], &[&rows[..at], &rows[at + 1..]].concat()))
        }
    };
    (1..rows.len()).fold(term(0), |sum, at| {
        if at % 2 == 0 { b.add(sum, term(at)) } else { b.sub(sum, term(at)) }
    })
}

#[expect(clippy::wildcard_enum_match_arm, reason = "any other function stays as it is")]
pub(super) fn builtin(b: &Builder, function: Builtin, ty: Type, args: &[Value]) -> Option<Value> {
    use Builtin::*;
    let e = args[0];
    let number = |number: f64| b.number(ty.with_width(1), number);
    let length = |vector| b.builtin(Sqrt, &[dot(b, vector, vector)]);
    Some(match function {
        Dot => dot(b, e, args[1]),
        Length => length(e),
        Distance => length(b.sub(e, args[1])),
        Normalize => b.div(e, length(e)),
        Cross => {
            let product =
                |left, right| b.mul(b.swizzle(left, &[1, 2, 0]), b.swizzle(right, &[2, 0, 1]));
            b.sub(product(e, args[1]), product(args[1], e))
        }
        FaceForward => {
            b.select(b.unary(UnaryOp::Negate, e), e, b.lt(dot(b, args[1], args[2]), number(0.0)))
        }
        Reflect => b.sub(e, b.mul(b.mul(number(2.0), dot(b, args[1], e)), args[1])),
        Refract => {
            let (normal, ratio, cosine) = (args[1], args[2], dot(b, args[1], e));
            let k = b.sub(
                number(1.0),
                b.mul(b.mul(ratio, ratio), b.sub(number(1.0), b.mul(cosine, cosine))),
            );
            let bent = b.sub(
                b.mul(ratio, e),
                b.mul(b.add(b.mul(ratio, cosine), b.builtin(Sqrt, &[k])), normal),
            );
            b.select(bent, b.zero(ty), b.lt(k, number(0.0)))
        }
        Transpose => {
            let (_, rows) = ty.matrix_shape()?;
            from_parts(b, ty, |column| {
                from_parts(b, ty.with_width(rows), |row| b.member(b.member(e, row), column))
            })
        }
        Determinant => {
            let rows: Vec<_> = (0..b.type_of(e).matrix_shape()?.0).collect();
            determinant(b, &rows.iter().map(|&at| b.member(e, at)).collect::<Vec<_>>(), &rows)
        }
        _ => return None,
    })
}
