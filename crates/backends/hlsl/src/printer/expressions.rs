//! Operators and conversions.

use chiaro_c_like::{Expressions, Precedence, Templates, is_change_of_sign};
use chiaro_ir::{BinaryOp, Op, Scalar, Type, Value};

use super::Printer;

/// The helpers that turn `f16`s into one word and into two, and back.
const FROM_HALVES: [&str; 2] = [
    "uint wgsl_words(float16_t2 e) {
    uint2 h = uint2(asuint16(e));
    return h.x | (h.y << 16u);
}",
    "uint2 wgsl_words(float16_t4 e) {
    uint4 h = uint4(asuint16(e));
    return h.xz | (h.yw << 16u);
}",
];
const TO_HALVES: [&str; 2] = [
    "$T wgsl_halves($A e) {
    uint w = asuint(e);
    return asfloat16(uint16_t2(uint2(w, w >> 16u)));
}",
    "$T wgsl_halves($A e) {
    uint2 w = asuint(e);
    return asfloat16(uint16_t4(uint4(w, w >> 16u).xzyw));
}",
];

impl Printer<'_> {
    #[expect(clippy::wildcard_enum_match_arm, reason = "`c_operation` lists every operation")]
    pub(super) fn write_operation(&mut self, inst: Value, within: Precedence) {
        let (module, ty) = (self.module, self.module.type_of(inst));
        match module.op(inst) {
            Op::Binary { op, left, right }
                if let Some(template) = self.operator_template(op, left, right) =>
            {
                self.template(template, ty, &[left, right]);
            }
            Op::Bitcast(value) => self.bitcast(ty, value),
            Op::Splat(value) => self.splat(ty, value, within),
            Op::Construct(parts) if module.types.depth(ty) > 0 => {
                self.aggregate(ty, module.list(parts))
            }
            Op::Builtin { function, args } => self.builtin(inst, function, args),
            _ => self.c_operation(inst, within),
        }
    }

    /// The template for an operator that does not mean in HLSL what it does in WGSL.
    pub(super) fn operator_template(
        &self,
        op: BinaryOp,
        left: Value,
        right: Value,
    ) -> Option<&'static str> {
        use BinaryOp::*;
        let (first, second) = (self.module.type_of(left), self.module.type_of(right));
        let is_literal = || first == Type::I32 && self.module.is_constant(left);
        match op {
            Multiply if first.is_scalar() || second.is_scalar() => None,
            Multiply => (first.is_matrix() || second.is_matrix()).then_some("mul($1, $0)"),
            // On booleans these would give integers.
            And => (first.scalar() == Some(Scalar::Bool)).then_some("$T($U($0) & $U($1))"),
            Or => (first.scalar() == Some(Scalar::Bool)).then_some("$T($U($0) | $U($1))"),
            // An integer literal has no type of its own, and would be shifted as 64 bits.
            ShiftLeft => is_literal().then_some("(int($0) << #1)"),
            ShiftRight => is_literal().then_some("(int($0) >> #1)"),
            Add | Subtract | Divide | Remainder | Xor | Equal | NotEqual | Less | LessEqual
            | Greater | GreaterEqual => None,
        }
    }

    pub(super) fn splat(&mut self, ty: Type, value: Value, within: Precedence) {
        self.bracketed(within < Precedence::Unary, |this| {
            this.template("($T)", ty, &[]);
            this.expression(value, Precedence::Unary);
        });
    }

    fn bitcast(&mut self, ty: Type, value: Value) {
        use Scalar::*;
        let from = self.module.type_of(value);
        if is_change_of_sign(from, ty) {
            return self.construct(ty, &[value]);
        }
        let helper_for = |words: Type| usize::from(words.is_vector());
        match ty.scalar() {
            Some(F16) => return self.call_helper(TO_HALVES[helper_for(from)], ty, &[value]),
            Some(I32) => self.w.push("asint("),
            Some(U32) => self.w.push("asuint("),
            Some(F32) => self.w.push("asfloat("),
            Some(Bool | AbstractInt | AbstractFloat | I16 | U16 | I64 | U64 | F64) | None => {
                return self.w.lacks(self.module.span(value), "this bitcast");
            }
        };
        match from.scalar() {
            Some(F16) => self.call_helper(FROM_HALVES[helper_for(ty)], ty, &[value]),
            Some(I32) if from.is_scalar() && self.module.is_constant(value) => {
                self.construct(from, &[value])
            }
            Some(
                I32 | U32 | F32 | Bool | AbstractInt | AbstractFloat | I16 | U16 | I64 | U64 | F64,
            )
            | None => self.expression(value, Precedence::Any),
        }
        self.w.push(")");
    }
}
