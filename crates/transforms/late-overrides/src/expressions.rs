//! Moves override-expressions from module scope into the functions that use them.

use chiaro_ir::{Builtin, CallGraph, Diagnostic, Function, Global, Module, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// Each function gets its own copy, so many functions that use a long expression multiply it.
const MAX_COPIES: usize = 1 << 20;

/// The instructions of the overrides block, which is flat.
pub(crate) struct Expressions {
    /// The place of each in the block.
    order: FxHashMap<Value, usize>,
    /// The overrides, and the tests whether one is given, that some function reads.
    read: Vec<Value>,
    copies: usize,
}

/// Whether the driver supplies this value itself.
pub(crate) fn is_supplied(op: Op) -> bool {
    matches!(op, Op::Override { .. } | Op::Builtin { function: Builtin::IsGiven, .. })
}

impl Expressions {
    pub(crate) fn new(module: &Module) -> Self {
        let order = module.instructions(module.overrides_block()).zip(0..).collect();
        Self { order, read: Vec::new(), copies: 0 }
    }

    /// These values and all that they are made of, as far as they are in the block, in its order.
    pub(crate) fn closure(&self, module: &Module, mut pending: Vec<Value>) -> Vec<Value> {
        let mut found = FxHashSet::default();
        while let Some(value) = pending.pop() {
            if self.order.contains_key(&value) && found.insert(value) {
                module.for_each_operand(value, |operand| pending.push(operand));
            }
        }
        let mut found = Vec::from_iter(found);
        found.sort_unstable_by_key(|value| self.order[value]);
        found
    }

    pub(crate) fn move_into_functions(&mut self, module: &mut Module) -> Result<(), Diagnostic> {
        self.store_initializers(module);
        let functions: Vec<_> = module.functions().collect();
        functions.into_iter().try_for_each(|function| self.copy_into(module, function))
    }

    /// Makes each entry point set the private variables whose initializers depend on overrides.
    fn store_initializers(&self, module: &mut Module) {
        let open = |global: Global| {
            let init = module[global].init.filter(|init| self.order.contains_key(init))?;
            Some((global, init))
        };
        let initializers: FxHashMap<_, _> = module.globals().filter_map(open).collect();
        if initializers.is_empty() {
            return;
        }
        let graph = CallGraph::new(module);
        for entry in module.entry_points().collect::<Vec<_>>() {
            for global in graph.reachable_globals(entry).into_iter().rev() {
                if let Some(&init) = initializers.get(&global) {
                    let variable = module[global].value;
                    module.at_start(module[entry].body).store(variable, init);
                }
            }
        }
        initializers.into_keys().for_each(|global| module[global].init = None);
    }

    fn copy_into(&mut self, module: &mut Module, function: Function) -> Result<(), Diagnostic> {
        let (body, mut users, mut used) = (module[function].body, Vec::new(), Vec::new());
        for inst in module.descendants(body) {
            let known = used.len();
            module.for_each_operand(inst, |it| {
                used.extend(self.order.contains_key(&it).then_some(it))
            });
            users.extend((used.len() > known).then_some(inst));
        }
        let Some(first) = module.first(body) else { return Ok(()) };
        let needed = self.closure(module, used);
        self.copies += needed.len();
        if self.copies > MAX_COPIES {
            return Err(Diagnostic::error("the override-expressions are too large to stay")
                .at(module[function].span)
                .with_note(format!(
                    "the limit is {MAX_COPIES} operations, counted for each function"
                )));
        }
        let mut copies = FxHashMap::default();
        for value in needed {
            if is_supplied(module.op(value)) {
                self.read.push(value);
                continue;
            }
            let op = module.with_operands(module.op(value), |it| *copies.get(&it).unwrap_or(&it));
            let copy = module.append(body, op, module.type_of(value), module.span(value));
            module.move_before(copy, first);
            module.set_name(copy, module.name(value));
            copies.insert(value, copy);
        }
        for inst in users {
            module.map_operands(inst, |_, it| *copies.get(&it).unwrap_or(&it));
        }
        Ok(())
    }

    /// Leaves in the block only what functions read, and what `sizes` are made of.
    pub(crate) fn remove_unused(&self, module: &mut Module, mut sizes: Vec<Value>) {
        sizes.extend(&self.read);
        let kept = FxHashSet::from_iter(self.closure(module, sizes));
        let unused = crate::block(module).into_iter().filter(|value| !kept.contains(value));
        unused.for_each(|value| module.remove(value));
    }
}
