//! Overrides as function constants, and the workgroup sizes that depend on them.

use chiaro_c_like::{Expressions, Precedence, Templates};
use chiaro_ir::{Builtin, Op, Value};

use super::Printer;

impl Printer<'_> {
    /// Declares all that `late-overrides` has left at module scope.
    #[cold]
    pub(super) fn declare_overrides(&mut self) {
        for inst in self.module.instructions(self.module.overrides_block()) {
            self.declaration(|this| this.override_expression(inst));
        }
    }

    fn override_expression(&mut self, inst: Value) {
        let (module, ty) = (self.module, self.module.type_of(inst));
        self.w.bind_global(inst);
        if let Op::Override { default, id: Some(id) } = module.op(inst) {
            return self.function_constant(inst, id.into(), default);
        }
        self.template("constant $T $0 = ", ty, &[inst]);
        // An initializer at program scope may not call a function.
        if let Op::Builtin { function, args } = module.op(inst) {
            let args = module.list(args);
            match (function, module.op(args[0])) {
                (Builtin::IsGiven, Op::Override { id: Some(id), .. }) => self.is_defined(id.into()),
                (Builtin::Select, _) => self.template("$2 ? $1 : $0", ty, args),
                (Builtin::Min, _) => self.template("$0 < $1 ? $0 : $1", ty, args),
                (Builtin::Max, _) => self.template("$0 > $1 ? $0 : $1", ty, args),
                _ => self.w.lacks_function(inst, function),
            }
        } else {
            self.definition(inst, Precedence::Argument);
        }
        self.w.push(";");
    }

    /// A function constant has no default, so an override that has one is a second constant.
    fn function_constant(&mut self, inst: Value, id: u32, default: Option<Value>) {
        let ty = self.module.type_of(inst);
        self.template("constant $T ", ty, &[]);
        match default {
            Some(_) => self.w.push("wgsl_given").number(id),
            None => self.w.name(inst),
        };
        self.w.push(" [[function_constant(").number(id).push(")]];");
        if let Some(default) = default {
            self.template("\nconstant $T $0 = ", ty, &[inst]);
            self.is_defined(id);
            self.w.push(" ? wgsl_given").number(id);
            self.template(" : $0;", ty, &[default]);
        }
    }

    fn is_defined(&mut self, id: u32) {
        self.w.push("is_function_constant_defined(wgsl_given").number(id).push(")");
    }
}
