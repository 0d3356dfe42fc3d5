//! Integer arithmetic.

use chiaro_ir::{BinaryOp, Builder, Builtin, Scalar, Type, Value};
use chiaro_ranges::Range;

use crate::{Rewriter, unsigned};

impl Rewriter<'_> {
    pub(crate) fn integer_binary(
        &mut self,
        b: &mut Builder,
        op: BinaryOp,
        ty: Type,
        left: Value,
        right: Value,
    ) -> Option<Value> {
        let (on, is_signed) = (self.switches, ty.scalar() == Some(Scalar::I32));
        match op {
            BinaryOp::Divide | BinaryOp::Remainder => self.division(b, op, ty, left, right),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
                let is_masked = on.shifts && !self.ranges.of(b.module(), right).is_below(32);
                let count =
                    if is_masked { b.and(right, b.number(b.type_of(right), 31)) } else { right };
                match op {
                    BinaryOp::ShiftLeft if is_signed && on.signed_overflow => {
                        Some(self.arithmetic(b, op, left, count))
                    }
                    _ => is_masked.then(|| b.binary(op, left, count)),
                }
            }
            BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply
                if is_signed && on.signed_overflow =>
            {
                let exact =
                    self.ranges.of(b.module(), left).binary(op, self.ranges.of(b.module(), right));
                exact
                    .is_none_or(|exact| !Range::of_type(ty).covers(exact))
                    .then(|| self.arithmetic(b, op, left, right))
            }
            _ => None,
        }
    }

    /// An operation that wraps on this target.
    pub(crate) fn arithmetic(&self, b: &Builder, op: BinaryOp, left: Value, right: Value) -> Value {
        if !self.switches.signed_overflow || b.type_of(left).scalar() != Some(Scalar::I32) {
            return b.binary(op, left, right);
        }
        let result = b.binary(op, unsigned(b, left), unsigned(b, right));
        b.bitcast(b.type_of(result).with_scalar(Scalar::I32), result)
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
        let may_trap =
            divisor.contains(0) || (divisor.contains(-1) && dividend.contains(i32::MIN.into()));
        let is_guarded = self.switches.integer_division && may_trap;
        let is_spelled_out = self.switches.signed_remainder
            && op == BinaryOp::Remainder
            && dividend.min.min(divisor.min) < 0;
        if !is_guarded && !is_spelled_out {
            return None;
        }
        // Where the divisor will not do, WGSL's results are those of dividing by one.
        let right = match () {
            () if !is_guarded => right,
            () if divisor.min >= 0 => b.max(right, b.number(b.type_of(right), 1)),
            () => self.safe_divisor(b, ty, left, right),
        };
        // The product is no further from zero than `left`, so nothing overflows.
        Some(if is_spelled_out {
            b.sub(left, b.mul(b.div(left, right), right))
        } else {
            b.binary(op, left, right)
        })
    }

    fn safe_divisor(&mut self, b: &mut Builder, ty: Type, left: Value, right: Value) -> Value {
        let helper = self.divisors.get(ty, |_| {
            b.module().define_function(
                "safe_divisor",
                &[("dividend", ty), ("divisor", ty)],
                ty,
                |b, params| {
                    let is = |at: usize, number: i32| b.eq(params[at], b.number(ty, number));
                    b.ret(b.select(
                        params[1],
                        b.number(ty, 1),
                        b.or(is(1, 0), b.and(is(0, i32::MIN), is(1, -1))),
                    ));
                },
            )
        });
        b.call(helper, &[b.splat(ty.width(), left), b.splat(ty.width(), right)])
    }

    pub(crate) fn integer_builtin(
        &self,
        b: &Builder,
        function: Builtin,
        ty: Type,
        args: &[Value],
    ) -> Option<Value> {
        let first = args[0];
        match function {
            Builtin::Abs if ty.scalar() == Some(Scalar::U32) => None,
            Builtin::Abs => {
                Some(b.max(first, self.arithmetic(b, BinaryOp::Subtract, b.zero(ty), first)))
            }
            Builtin::Sign => Some(b.clamp(first, b.number(ty, -1), b.number(ty, 1))),
            _ => {
                let products = b.mul(unsigned(b, first), unsigned(b, args[1]));
                Some(b.bitcast(ty, reduce(b, BinaryOp::Add, products)))
            }
        }
    }
}

/// Combines the components of a vector.
pub(crate) fn reduce(b: &Builder, op: BinaryOp, vector: Value) -> Value {
    (1..b.type_of(vector).width())
        .fold(b.member(vector, 0), |sum, at| b.binary(op, sum, b.member(vector, at)))
}
