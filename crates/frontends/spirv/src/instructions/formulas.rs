//! The operations of SPIR-V that WGSL lacks, in terms of those that it has. Each works for all the
//! types that its instruction takes.

use chiaro_ir::{Builder, Builtin, Literal, Scalar, Type, UnaryOp, Value};

use crate::values::{Values, signed};

/// `OpFOrdNotEqual`. Unlike `!=`, it is false of a NaN.
pub(super) fn is_less_or_greater(b: &Builder, [left, right]: [Value; 2]) -> Value {
    b.or(b.lt(left, right), b.gt(left, right))
}

/// `OpSMod`. Its result has the sign of the divisor, and that of `%` the sign of the dividend.
pub(super) fn signed_modulo(b: &Builder, [left, right]: [Value; 2]) -> Value {
    let (rest, zero) = (b.rem(left, right), b.zero(b.type_of(left)));
    let has_wrong_sign = b.and(b.ne(rest, zero), b.lt(b.xor(rest, right), zero));
    b.select(rest, b.add(rest, right), has_wrong_sign)
}

/// `OpFMod`, as Vulkan defines it.
pub(super) fn float_modulo(b: &Builder, [left, right]: [Value; 2]) -> Value {
    b.sub(left, b.mul(right, b.builtin(Builtin::Floor, &[b.div(left, right)])))
}

pub(super) fn is_nan(b: &Builder, [value]: [Value; 1]) -> Value {
    let [magnitude, infinity] = magnitude_and_infinity(b, value);
    b.gt(magnitude, infinity)
}

pub(super) fn is_infinite(b: &Builder, [value]: [Value; 1]) -> Value {
    let [magnitude, infinity] = magnitude_and_infinity(b, value);
    b.eq(magnitude, infinity)
}

/// The bits of a float without its sign, and those of infinity. A driver may assume that no float is a
/// NaN, but it cannot assume anything about bits.
fn magnitude_and_infinity(b: &Builder, value: Value) -> [Value; 2] {
    let ty = b.type_of(value);
    let (value, mask, infinity) = match ty.scalar() {
        Some(Scalar::F64) => {
            (value, Literal::U64(u64::MAX >> 1), Literal::U64(f64::INFINITY.to_bits()))
        }
        _ => {
            let single = b.convert(ty.with_scalar(Scalar::F32), value);
            (single, Literal::U32(u32::MAX >> 1), Literal::U32(f32::INFINITY.to_bits()))
        }
    };
    let bits = b.bitcast(ty.with_scalar(mask.scalar()), value);
    [b.and(bits, b.splat(ty.width(), b.constant(mask))), b.splat(ty.width(), b.constant(infinity))]
}

pub(super) fn outer_product(b: &Builder, [column, row]: [Value; 2]) -> Value {
    let (ty, width) = (b.type_of(column), b.type_of(row).width());
    let columns: Values = (0..width).map(|at| b.mul(column, b.member(row, at))).collect();
    b.construct(ty.scalar().map_or(Type::VOID, |it| Type::matrix(it, width, ty.width())), &columns)
}

/// The high half of the product of two unsigned integers, from the products of their halves.
pub(super) fn high_product(b: &Builder, factors: [Value; 2]) -> Value {
    let ty = b.type_of(factors[0]);
    let half = ty.scalar().map_or(16, |scalar| 4 * scalar.size());
    let (shift, mask) = (b.splat(ty.width(), b.u32(half)), b.number(ty, u32::MAX >> (32 - half)));
    let [low, high] = [factors.map(|it| b.and(it, mask)), factors.map(|it| b.shr(it, shift))];
    let first =
        b.named("first", b.add(b.mul(high[0], low[1]), b.shr(b.mul(low[0], low[1]), shift)));
    let second = b.named("second", b.add(b.mul(low[0], high[1]), b.and(first, mask)));
    b.add(b.add(b.mul(high[0], high[1]), b.shr(first, shift)), b.shr(second, shift))
}

/// The high half of a signed product, from that of the same bits as unsigned.
pub(super) fn signed_high(b: &Builder, high: Value, [left, right]: [Value; 2]) -> Value {
    let ty = b.type_of(high);
    let is_negative = |value| b.lt(b.convert(signed(ty), value), b.zero(signed(ty)));
    let excess = |value, other| b.select(b.zero(ty), other, is_negative(value));
    b.sub(b.sub(high, excess(left, right)), excess(right, left))
}

/// The inverse of a square matrix: its adjugate, divided by its determinant.
pub(super) fn inverse(b: &Builder, matrix: Value) -> Value {
    let ty = b.type_of(matrix);
    let size = ty.matrix_shape().map_or(0, |(columns, _)| columns);
    let columns: Values = (0..size).map(|at| b.member(matrix, at)).collect();
    let negate = |value| b.unary(UnaryOp::Negate, value);
    let cross = |left, right| b.builtin(Builtin::Cross, &[left, right]);
    let vector = |parts: &[Value]| b.construct(ty.with_width(size), parts);
    let rows: Values = match columns[..] {
        [x, y] => [
            vector(&[b.member(y, 1), negate(b.member(y, 0))]),
            vector(&[negate(b.member(x, 1)), b.member(x, 0)]),
        ]
        .into_iter()
        .collect(),
        [x, y, z] => [cross(y, z), cross(z, x), cross(x, y)].into_iter().collect(),
        [x, y, z, w] => {
            // The cofactors, gathered into cross products of the upper three rows.
            let [upper, last] = [
                [x, y, z, w].map(|it| b.swizzle(it, &[0, 1, 2])),
                [x, y, z, w].map(|it| b.member(it, 3)),
            ];
            let crossed = [0, 2].map(|at| cross(upper[at], upper[at + 1]));
            let mixed = [0, 2]
                .map(|at| b.sub(b.mul(upper[at], last[at + 1]), b.mul(upper[at + 1], last[at])));
            let row = |column: usize, pair: usize| {
                let front =
                    b.add(cross(upper[column], mixed[pair]), b.mul(crossed[pair], last[column]));
                vector(&[front, negate(b.builtin(Builtin::Dot, &[upper[column], crossed[pair]]))])
            };
            [row(1, 1), negate(row(0, 1)), row(3, 0), negate(row(2, 0))].into_iter().collect()
        }
        _ => return matrix,
    };
    let adjugate = b.named("adjugate", b.builtin(Builtin::Transpose, &[b.construct(ty, &rows)]));
    let determinant = b.builtin(Builtin::Dot, &[rows[0], columns[0]]);
    b.mul(adjugate, b.div(b.number(ty.with_width(1), 1), determinant))
}
