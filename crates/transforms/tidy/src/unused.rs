//! Values that nothing uses, and variables that nothing reads.

use chiaro_ir::{AddressSpace, Block, Effect, Module, Op, Type, Value};

#[derive(Default)]
pub(crate) struct Unused {
    /// For each value, how many instructions use it. The stores to a local variable do not count.
    uses: Vec<u32>,
    order: Vec<Value>,
}

impl Unused {
    pub(crate) fn remove(&mut self, module: &mut Module, body: Block) {
        self.uses.resize(module.value_count(), 0);
        self.order.clear();
        let mut resources = Vec::new();
        module.for_each_descendant(body, |module, inst| {
            self.order.push(inst);
            counted_operands(module, inst, |operand| {
                let uses = &mut self.uses[operand.index()];
                if *uses == 0 && module.as_global(operand).is_some() {
                    resources.push(operand);
                }
                *uses += 1;
            });
        });
        // Going backwards, one sweep also removes what only a removed instruction used.
        let mut has_stray_stores = false;
        for &inst in self.order.iter().rev() {
            if self.is_idle(module, inst) {
                has_stray_stores |= matches!(module.op(inst), Op::Var { .. });
                counted_operands(module, inst, |operand| self.uses[operand.index()] -= 1);
                module.remove(inst);
            }
        }
        // In a loop, a store may come after the last load of its variable, and so was seen too early.
        for &inst in self.order.iter().filter(|_| has_stray_stores) {
            if module.is_placed(inst)
                && matches!(module.op(inst), Op::Store { .. })
                && self.is_idle(module, inst)
            {
                module.remove(inst);
            }
        }
        // WebGPU derives a pipeline's layout from the resources that are named, so each stays named.
        for variable in resources {
            let is_own = matches!(
                module.type_of(variable).space(),
                Some(AddressSpace::Private | AddressSpace::Workgroup)
            );
            if std::mem::take(&mut self.uses[variable.index()]) == 0 && !is_own {
                module.at_start(body).push(Op::Use(variable), Type::VOID);
            }
        }
    }

    pub(crate) fn use_count(&self, value: Value) -> u32 {
        self.uses.get(value.index()).copied().unwrap_or(0)
    }

    /// Takes some uses of a value away, and says whether none is left.
    pub(crate) fn forget_uses(&mut self, value: Value, count: u32) -> bool {
        self.uses[value.index()] -= count;
        self.uses[value.index()] == 0
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "the IR knows the effect of any operation")]
    fn is_idle(&self, module: &Module, inst: Value) -> bool {
        let is_unused = |value: Value| self.uses[value.index()] == 0;
        match module.op(inst) {
            Op::Store { pointer, .. } => is_local(module, pointer) && is_unused(pointer),
            Op::If { accept, reject, .. } => module.is_empty(accept) && module.is_empty(reject),
            _ if !is_unused(inst) => false,
            Op::Var { .. } => true,
            Op::Use(_) => false,
            // A load from a volatile buffer must happen.
            Op::Load(pointer) if module.type_of(pointer).space() == Some(AddressSpace::Storage) => {
                module
                    .as_global(module.root(pointer))
                    .is_some_and(|buffer| !module[buffer].volatile)
            }
            _ => module.effect(inst) != Effect::Write,
        }
    }
}

fn is_local(module: &Module, pointer: Value) -> bool {
    matches!(module.op(pointer), Op::Var { .. })
}

fn counted_operands(module: &Module, inst: Value, mut visit: impl FnMut(Value)) {
    if let Op::Store { pointer, value } = module.op(inst)
        && is_local(module, pointer)
    {
        return visit(value);
    }
    module.for_each_operand(inst, visit);
}
