//! What instructions and functions do to memory.

use chiaro_ir::{BuiltinClass, Effect, Op, Value};

use super::Plan;

impl Plan<'_> {
    /// Notes what a load or store does to the memory of the function's callers.
    #[inline]
    pub(super) fn note_access(&mut self, pointer: Value, effect: Effect) {
        if self.outward < effect
            && !matches!(self.module.op(self.module.root(pointer)), Op::Var { .. })
        {
            self.outward = effect;
        }
    }

    /// The effect of an instruction on the function's own memory.
    #[inline]
    pub(super) fn effect(&mut self, inst: Value, op: Op) -> Effect {
        let effect = match op {
            Op::Store { pointer, .. } => {
                self.note_access(pointer, Effect::Write);
                return Effect::Write;
            }
            Op::If { .. } | Op::Switch { .. } | Op::Break | Op::Return(_) => return Effect::Write,
            Op::Var { .. } | Op::ShortCircuit { .. } | Op::Yield(_) => Effect::Pure,
            Op::Call { function, .. } => self.calls[function.index()],
            // These depend on which invocations run them, so they stay out of eager operands.
            Op::Builtin { function, .. } if function.class() == BuiltinClass::Subgroup => {
                Effect::Write
            }
            _ => self.module.effect(inst),
        };
        self.outward = self.outward.max(effect);
        effect
    }

    /// Whether a function, once planned, may write through this pointer parameter.
    pub(crate) fn is_written(&self, param: Value) -> bool {
        self.facts[param.index()].effect == Effect::Write
    }

    #[inline(never)]
    pub(super) fn note_written_params(&mut self, op: Op) {
        let module = self.module;
        let note = |this: &mut Self, pointer| {
            let root = module.root(pointer);
            if module.op(root) == Op::Param {
                this.facts[root.index()].effect = Effect::Write;
            }
        };
        match op {
            Op::Store { pointer, .. } => note(self, pointer),
            Op::Call { function, args } => {
                for (param, &arg) in module[function].params.iter().zip(module.list(args)) {
                    if self.is_written(param.value) {
                        note(self, arg);
                    }
                }
            }
            _ => {}
        }
    }
}
