//! What instructions and functions do to memory.

use chiaro_ir::{BuiltinClass, Effect, Module, Op, Value};

use super::Plan;

/// For each effect, how many instructions so far a value with that effect must not move past.
///
/// Two equal readings of a clock mean that no such instruction came between them.
#[derive(Default)]
pub(super) struct Clocks([u32; 3]);

impl Clocks {
    pub(super) fn of(&self, effect: Effect) -> u32 {
        self.0[effect as usize]
    }

    /// Counts an instruction. A write stops reads and writes, and a read stops only writes.
    pub(super) fn tick(&mut self, effect: Effect) {
        self.0[Effect::Read as usize] += u32::from(effect == Effect::Write);
        self.0[Effect::Write as usize] += u32::from(effect != Effect::Pure);
    }
}

impl Plan {
    /// Notes a load or store, which the function's callers see unless it is of a local variable.
    pub(super) fn note_access(&mut self, module: &Module, pointer: Value, effect: Effect) {
        if self.outward < effect && !matches!(module.op(module.root(pointer)), Op::Var { .. }) {
            self.outward = effect;
        }
    }

    /// An instruction's effect within its function. Also notes what the callers see of it.
    #[expect(clippy::wildcard_enum_match_arm, reason = "the IR knows the effect of any operation")]
    pub(super) fn effect(&mut self, module: &Module, inst: Value) -> Effect {
        let effect = match module.op(inst) {
            Op::Store { pointer, .. } => {
                self.note_access(module, pointer, Effect::Write);
                return Effect::Write;
            }
            // Nothing may move past a branch, but a caller does not notice one.
            Op::If { .. } | Op::Switch { .. } | Op::Break | Op::Return(_) => return Effect::Write,
            Op::Var { .. } | Op::ShortCircuit { .. } | Op::Yield(_) => Effect::Pure,
            Op::Call { function, .. } => self.calls[function.index()],
            // The result depends on which invocations make the call. As a write, it stays out of
            // the operands that a target may skip, or may evaluate when WGSL would not.
            Op::Builtin { function, .. } if function.class() == BuiltinClass::Subgroup => {
                Effect::Write
            }
            _ => module.effect(inst),
        };
        self.outward = self.outward.max(effect);
        effect
    }

    /// Whether a function, once planned, may write through this pointer parameter.
    pub(crate) fn is_written(&self, param: Value) -> bool {
        self.facts[param.index()].effect == Effect::Write
    }

    /// Notes the pointer parameters through which a store or a call writes.
    pub(super) fn note_written_params(&mut self, module: &Module, inst: Value) {
        if let Op::Store { pointer, .. } = module.op(inst) {
            self.note_written(module, pointer);
        } else if let Op::Call { function, args } = module.op(inst) {
            for (param, &arg) in module[function].params.iter().zip(module.list(args)) {
                if self.is_written(param.value) {
                    self.note_written(module, arg);
                }
            }
        }
    }

    fn note_written(&mut self, module: &Module, pointer: Value) {
        let root = module.root(pointer);
        if matches!(module.op(root), Op::Param) {
            self.facts[root.index()].effect = Effect::Write;
        }
    }
}
