//! Integer arithmetic.

use chiaro_ir::{BinaryOp, Builder, Scalar, Type, Value};
use chiaro_ranges::Range;

use crate::{Rewriter, unsigned};

/// Whether this is a scalar or a vector of signed integers.
pub(crate) fn is_signed(ty: Type) -> bool {
    ty.scalar().is_some_and(Scalar::is_signed_integer)
}

impl Rewriter<'_> {
    pub(crate) fn integer_binary(
        &mut self,
        b: &mut Builder,
        op: BinaryOp,
        ty: Type,
        left: Value,
        right: Value,
    ) -> Option<Value> {
        use BinaryOp::*;
        let must_wrap = self.switches.signed_overflow && is_signed(ty);
        match op {
            Divide | Remainder => self.division(b, op, ty, left, right),
            ShiftLeft | ShiftRight => {
                let bits = 8 * ty.scalar()?.size();
                let is_masked =
                    self.switches.shifts && !self.ranges.of(b.module(), right).is_below(bits);
                let count = if is_masked {
                    b.and(right, b.number(b.type_of(right), bits - 1))
                } else {
                    right
                };
                if op == ShiftLeft && must_wrap {
                    return Some(self.arithmetic(b, op, left, count));
                }
                is_masked.then(|| b.binary(op, left, count))
            }
            Add | Subtract | Multiply if must_wrap => {
                let exact =
                    self.ranges.of(b.module(), left).binary(op, self.ranges.of(b.module(), right));
                let may_overflow = exact.is_none_or(|exact| !Range::of_type(ty).covers(exact));
                may_overflow.then(|| self.arithmetic(b, op, left, right))
            }
            Add | Subtract | Multiply | And | Or | Xor => None,
            Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => None,
        }
    }

    /// Builds an operation in such a way that it wraps on this target if it overflows.
    pub(crate) fn arithmetic(&self, b: &Builder, op: BinaryOp, left: Value, right: Value) -> Value {
        if !self.switches.signed_overflow || !is_signed(b.type_of(left)) {
            return b.binary(op, left, right);
        }
        let result = b.binary(op, unsigned(b, left), unsigned(b, right));
        b.bitcast(b.type_of(left).with_width(b.type_of(result).width()), result)
    }

    fn division(
        &mut self,
        b: &mut Builder,
        op: BinaryOp,
        ty: Type,
        left: Value,
        right: Value,
    ) -> Option<Value> {
        let (dividend, divisor) =
            (self.ranges.of(b.module(), left), self.ranges.of(b.module(), right));
        // The range of a `u64` is that of its bits as an `i64`, so the type must tell of the sign.
        let has_sign = is_signed(ty);
        let may_trap = divisor.contains(0)
            || (has_sign && divisor.contains(-1) && dividend.contains(Range::of_type(ty).min));
        let is_guarded = self.switches.integer_division && may_trap;
        let is_spelled_out = self.switches.signed_remainder
            && op == BinaryOp::Remainder
            && has_sign
            && dividend.min.min(divisor.min) < 0;
        if !is_guarded && !is_spelled_out {
            return None;
        }
        // For a divisor that would trap, WGSL's results are those of dividing by one.
        let right = if !is_guarded {
            right
        } else if divisor.min >= 0 || !has_sign {
            b.max(right, b.number(b.type_of(right), 1))
        } else {
            self.safe_divisor(b, ty, left, right)
        };
        // The product is no further from zero than `left`, so nothing overflows.
        Some(if is_spelled_out {
            b.sub(left, b.mul(b.div(left, right), right))
        } else {
            b.binary(op, left, right)
        })
    }

    /// Calls a helper that gives 1 where a signed division would trap, and else the divisor.
    fn safe_divisor(&mut self, b: &mut Builder, ty: Type, left: Value, right: Value) -> Value {
        let helper = self.divisors.get(ty, |_| {
            let params = [("dividend", ty), ("divisor", ty)];
            b.module().define_function("safe_divisor", &params, ty, |b, params| {
                let (dividend, divisor, one) = (params[0], params[1], b.number(ty, 1));
                let is = |value, number: i64| b.eq(value, b.number(ty, number as f64));
                let lowest = Range::of_type(ty).min;
                let traps = b.or(is(divisor, 0), b.and(is(dividend, lowest), is(divisor, -1)));
                b.ret(b.select(divisor, one, traps));
            })
        });
        b.call(helper, &[b.splat(ty.width(), left), b.splat(ty.width(), right)])
    }

    /// `abs` of a signed integer, which leaves the lowest number as it is.
    pub(crate) fn integer_abs(&self, b: &Builder, e: Value) -> Option<Value> {
        let ty = b.type_of(e);
        is_signed(ty).then(|| b.max(e, self.arithmetic(b, BinaryOp::Subtract, b.zero(ty), e)))
    }
}

/// `dot` of integers. It is worked out without a sign, so that it wraps.
pub(crate) fn dot(b: &Builder, left: Value, right: Value) -> Value {
    let products = b.mul(unsigned(b, left), unsigned(b, right));
    b.bitcast(b.type_of(left).with_width(1), reduce(b, BinaryOp::Add, products))
}

/// Combines the components of a vector.
pub(crate) fn reduce(b: &Builder, op: BinaryOp, vector: Value) -> Value {
    (1..b.type_of(vector).width())
        .fold(b.member(vector, 0), |sum, at| b.binary(op, sum, b.member(vector, at)))
}
