//! Operators and conversions.

use chiaro_c_like::{Dialect, Expressions, Precedence, Templates, is_change_of_sign};
use chiaro_ir::{BinaryOp, BuiltinValue, Io, Op, Scalar, Type, UnaryOp, Value};

use super::Printer;

const FROM_HALVES: &str = "uvec2 wgsl_words($A e) {
    return uvec2(packFloat2x16(e.xy), packFloat2x16(e.zw));
}";
const TO_HALVES: &str = "$T wgsl_halves(uvec2 e) {
    return $T(unpackFloat2x16(e.x), unpackFloat2x16(e.y));
}";
const HIGH: &str = "uint wgsl_high(uint e) {
    return e;
}";

impl Printer<'_> {
    #[expect(clippy::wildcard_enum_match_arm, reason = "`c_operation` lists every operation")]
    pub(super) fn write_operation(&mut self, inst: Value, within: Precedence) {
        let (module, ty) = (self.module, self.module.type_of(inst));
        match module.op(inst) {
            Op::Binary { op, left, right }
                if let Some(template) = self.operator_template(inst, op) =>
            {
                self.template(template, ty, &[left, right]);
            }
            Op::Unary { op: UnaryOp::Not, value } if ty.is_vector() => {
                self.template("not($0)", ty, &[value])
            }
            Op::Bitcast(value) => self.bitcast(ty, value),
            Op::Builtin { function, args } => self.builtin(inst, function, args),
            _ => self.c_operation(inst, within),
        }
    }

    pub(super) fn write_load(&mut self, pointer: Value, within: Precedence) {
        if self.lacks_high_precision(pointer) {
            self.call_helper(HIGH, Type::U32, &[pointer]);
        } else {
            self.reference(pointer, within);
        }
    }

    /// Whether ES declares this input `mediump` or `lowp`. That would spread to all that is
    /// computed from it.
    fn lacks_high_precision(&self, pointer: Value) -> bool {
        use BuiltinValue::*;
        let io = self.module.as_global(pointer).and_then(|global| self.module[global].io);
        io.and_then(Io::builtin).is_some_and(|builtin| match builtin {
            SubgroupSize | SubgroupInvocationId | SampleIndex => true,
            VertexIndex
            | InstanceIndex
            | ClipDistances
            | Position
            | PointSize
            | FrontFacing
            | FragDepth
            | PrimitiveIndex
            | SampleMask
            | LocalInvocationId
            | LocalInvocationIndex
            | GlobalInvocationId
            | GlobalInvocationIndex
            | WorkgroupId
            | WorkgroupIndex
            | ViewIndex
            | DrawIndex
            | Barycentric
            | BarycentricNoPerspective
            | MeshTaskSize
            | Vertices
            | VertexCount
            | Primitives
            | PrimitiveCount
            | PointIndex
            | LineIndices
            | TriangleIndices
            | CullPrimitive
            | NumWorkgroups
            | SubgroupId
            | NumSubgroups => false,
        })
    }

    /// The template for an operator that does not mean in GLSL what it does in WGSL.
    pub(super) fn operator_template(&self, inst: Value, op: BinaryOp) -> Option<&'static str> {
        use BinaryOp::*;
        let ty = self.module.type_of(inst);
        if ty.scalar() != Some(Scalar::Bool) {
            return None;
        }
        let of_vectors = match op {
            And => return Some("$T($U($0) & $U($1))"),
            Or => return Some("$T($U($0) | $U($1))"),
            Equal => "equal($*)",
            NotEqual => "notEqual($*)",
            Less => "lessThan($*)",
            LessEqual => "lessThanEqual($*)",
            Greater => "greaterThan($*)",
            GreaterEqual => "greaterThanEqual($*)",
            Add | Subtract | Multiply | Divide | Remainder | Xor | ShiftLeft | ShiftRight => {
                return None;
            }
        };
        ty.is_vector().then_some(of_vectors)
    }

    /// Writes a bitcast, which goes by way of `uint`s.
    fn bitcast(&mut self, ty: Type, value: Value) {
        use Scalar::*;
        if is_change_of_sign(self.module.type_of(value), ty) {
            return self.construct(ty, &[value]);
        }
        match ty.scalar() {
            Some(U32) => return self.words_of(value),
            Some(I32) => self.template("$T(", ty, &[]),
            Some(F32) => _ = self.w.push("uintBitsToFloat("),
            Some(F16) if ty.width() == 2 => {
                self.need_f16();
                self.w.push("unpackFloat2x16(");
            }
            Some(F16) => {
                self.declaration_once((TO_HALVES, ty, ty), |this| {
                    this.template(TO_HALVES, ty, &[])
                });
                self.w.push("wgsl_halves(");
            }
            Some(Bool | AbstractInt | AbstractFloat | I16 | U16 | I64 | U64 | F64) | None => {
                return self.w.lacks(self.module.span(value), "this bitcast");
            }
        }
        self.words_of(value);
        self.w.push(")");
    }

    /// Writes the bits of a value as a `uint`, or as a vector of them.
    fn words_of(&mut self, value: Value) {
        use Scalar::*;
        let ty = self.module.type_of(value);
        match ty.scalar() {
            Some(F32) => self.template("floatBitsToUint($0)", ty, &[value]),
            Some(F16) if ty.width() == 2 => self.template("packFloat2x16($0)", ty, &[value]),
            Some(F16) => self.call_helper(FROM_HALVES, ty, &[value]),
            Some(I32 | U32 | Bool | AbstractInt | AbstractFloat | I16 | U16 | I64 | U64 | F64)
            | None => self.converted(U32, value),
        }
    }
}
