//! Operators and conversions.

use chiaro_c_like::{Dialect, Expressions, Precedence, Word};
use chiaro_ir::{BinaryOp, Builtin, Op, Scalar, Type, Value};

use super::Printer;

/// For one word and for two.
const FROM_HALVES: [&str; 2] = [
    "uint wgsl_words(float16_t2 e) {\n    uint2 h = uint2(asuint16(e));\n    return h.x | (h.y << 16u);\n}",
    "uint2 wgsl_words(float16_t4 e) {\n    uint4 h = uint4(asuint16(e));\n    return h.xz | (h.yw << 16u);\n}",
];
const TO_HALVES: [&str; 2] = [
    "$T wgsl_halves($A e) {\n    uint w = asuint(e);\n    return asfloat16(uint16_t2(uint2(w, w >> 16u)));\n}",
    "$T wgsl_halves($A e) {\n    uint2 w = asuint(e);\n    return asfloat16(uint16_t4(uint4(w, w >> 16u).xzyw));\n}",
];

impl Printer<'_> {
    #[inline(never)]
    pub(super) fn write_operation(&mut self, inst: Value, within: Precedence) {
        match self.module.op(inst) {
            Op::Load(pointer) if self.is_storage(pointer) => self.buffer_load(pointer),
            Op::Load(pointer) => self.reference(pointer, within),
            Op::Member { base, index } => self.member(base, index),
            Op::Binary { op, left, right } => match self.operator_template(inst) {
                Some(template) => {
                    self.template(template, self.module.type_of(inst), &[left, right])
                }
                None => self.infix(op, [left, right], within, Self::expression),
            },
            Op::Bitcast(value) => self.bitcast(self.module.type_of(inst), value),
            _ => self.rarer_operation(inst, within),
        }
    }

    #[inline(never)]
    fn rarer_operation(&mut self, inst: Value, within: Precedence) {
        let (module, ty) = (self.module, self.module.type_of(inst));
        match module.op(inst) {
            Op::Splat(value) => self.splat(ty, value, within),

            Op::Construct(parts) if module.types.depth(ty) > 0 => {
                self.aggregate(ty, module.list(parts))
            }
            Op::Builtin { function: Builtin::ArrayLength, args } => {
                self.array_length(module.list(args)[0])
            }
            Op::Builtin { function, args } => match module.texture_args(function, args) {
                Some(args) => self.texture_call(function, &args, ty),
                None => self.builtin(inst, function, module.list(args)),
            },
            _ => self.c_operation(inst, within),
        }
    }

    #[inline(always)]
    pub(super) fn operator_template(&self, inst: Value) -> Option<&'static str> {
        let module = self.module;
        let Op::Binary { op, left, right } = module.op(inst) else { return None };
        if op.is_arithmetic() && (op != BinaryOp::Multiply || module.type_of(inst).is_scalar()) {
            return None;
        }
        let (first, second) = (module.type_of(left), module.type_of(right));
        Some(match op {
            BinaryOp::Multiply if first.is_scalar() || second.is_scalar() => return None,
            BinaryOp::Multiply if first.is_matrix() || second.is_matrix() => "mul($1, $0)",
            // These would give integers.
            BinaryOp::And if first.scalar() == Some(Scalar::Bool) => "$T($U($0) & $U($1))",
            BinaryOp::Or if first.scalar() == Some(Scalar::Bool) => "$T($U($0) | $U($1))",
            // A bare literal has 64 bits, and no type of its own.
            _ if op.is_shift() && first == Type::I32 && module.is_constant(left) => {
                if op == BinaryOp::ShiftLeft { "(int($0) << #1)" } else { "(int($0) >> #1)" }
            }
            _ => return None,
        })
    }

    #[inline(never)]
    fn bitcast(&mut self, ty: Type, value: Value) {
        let from = self.module.type_of(value);
        if ty.is_integer() && from.is_integer() {
            return self.construct(ty, &[value]);
        }
        self.w.word(match ty.scalar() {
            Some(Scalar::F16) => {
                return self.call_helper(TO_HALVES[from.width() as usize / 2 % 2], ty, &[value]);
            }
            Some(Scalar::I32) => &const { Word::new("asint(") },
            Some(Scalar::U32) => &const { Word::new("asuint(") },
            _ => &const { Word::new("asfloat(") },
        });
        match from.scalar() {
            Some(Scalar::F16) => {
                self.call_helper(FROM_HALVES[ty.width() as usize / 2 % 2], ty, &[value])
            }
            _ if from == Type::I32 && self.module.is_constant(value) => {
                self.construct(from, &[value])
            }
            _ => self.expression(value, Precedence::Any),
        }
        self.w.push(")");
    }
}
