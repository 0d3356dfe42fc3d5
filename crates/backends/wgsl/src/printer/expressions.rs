//! Operations.

use chiaro_c_like::{Dialect, Expressions, Precedence, Templates};
use chiaro_ir::{BinaryOp, Builtin, BuiltinClass, Op, Type, TypeKind, Value, quote_format};

use super::Printer;

impl Printer<'_> {
    /// Whether WGSL sees a pointer here, and not the memory itself.
    pub(super) fn is_pointer_value(&self, value: Value) -> bool {
        self.module.type_of(value).is_pointer()
            && matches!(self.module.op(value), Op::Param | Op::Builtin { .. })
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "`c_operation` lists every operation")]
    pub(super) fn write_operation(&mut self, inst: Value, within: Precedence) {
        let (module, ty) = (self.module, self.module.type_of(inst));
        match module.op(inst) {
            // In a list, `a < b, c > d` would read as a template.
            Op::Binary { op: BinaryOp::Less, .. } if within != Precedence::Any => {
                self.c_operation(inst, Precedence::Sum);
            }
            Op::Binary { .. } | Op::ShortCircuit { .. } if self.is_long_chain(inst) => {
                self.chain(inst, within)
            }
            Op::Bitcast(value) => self.template("bitcast<$T>($0)", ty, &[value]),
            Op::Construct(parts) => {
                self.constructor(ty);
                self.arguments(module.list(parts));
            }
            Op::Builtin { function, args } => self.builtin(inst, function, module.list(args)),
            Op::Print { format, args } => {
                self.enables.insert("wgpu_debug_printf");
                self.w.push("debugPrintf(").push(&quote_format(&module.names[format]));
                for &arg in module.list(args) {
                    self.w.push(", ");
                    self.argument(arg);
                }
                self.w.push(")");
            }
            _ => self.c_operation(inst, within),
        }
    }

    fn builtin(&mut self, inst: Value, function: Builtin, args: &[Value]) {
        use BuiltinClass::*;
        match function.class() {
            Subgroup => _ = self.enables.insert("subgroups"),
            Interlock => self.ir_feature(self.module.span(inst), "an interlock"),
            RayHit | Mesh | Hint => self.ir_feature(self.module.span(inst), "this lowered call"),
            Math | Derivative | Sample | Texture | Atomic | Barrier | Buffer | RayQuery => {}
        }
        self.w.push(function.name());
        if let Builtin::BufferView | Builtin::BufferArrayView = function {
            self.template("<$T>", self.module.type_of(inst).pointee(), &[]);
        }
        self.arguments(args);
    }

    /// Writes a constructor's name. An array's type is left to be inferred, as that of its
    /// elements may be one that WGSL has no name for.
    fn constructor(&mut self, ty: Type) {
        if let TypeKind::Array { element, stride, .. } = self.module.types.kind(ty)
            && stride == self.module.types.natural_stride(element)
        {
            self.w.push("array");
        } else {
            self.write_type(ty);
        }
    }
}
