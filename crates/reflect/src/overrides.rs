//! Which overrides each entry point uses.

use std::collections::BTreeSet;

use chiaro_ir::{CallGraph, Function, Gathered, Global, Length, Module, Op, TypeKind, Value};

use crate::name;

/// What is worked out once for a module, so that asking about an entry point takes time only for
/// the overrides that it uses.
pub(crate) struct Overrides<'m> {
    module: &'m Module,
    graph: &'m CallGraph,
    /// The overrides and override-expressions.
    expressions: BTreeSet<Value>,
    /// For each function that is called, the expressions that it and its callees name.
    named: Gathered<Value>,
}

impl<'m> Overrides<'m> {
    pub(crate) fn new(module: &'m Module, graph: &'m CallGraph) -> Self {
        let expressions = module.descendants(module.overrides_block()).collect();
        let named = Gathered::new(module.function_count());
        let mut this = Self { module, graph, expressions, named };
        if !this.expressions.is_empty() {
            let called = module.entry_points().flat_map(|entry| graph.callees(entry)).copied();
            for function in graph.reachable(called) {
                this.named.add(function, &this.named_in(function), graph.callees(function));
            }
        }
        this
    }

    /// The expressions that a function names itself.
    fn named_in(&self, function: Function) -> Vec<Value> {
        let mut named = Vec::new();
        for inst in self.module.descendants(self.module[function].body) {
            self.module.for_each_operand(inst, |it| named.extend(self.expressions.get(&it)));
        }
        named
    }

    /// The names of the overrides that an entry point needs, given the variables that it reaches.
    pub(crate) fn used_by(&self, entry: Function, globals: &[Global]) -> Vec<String> {
        let Self { module, graph, .. } = *self;
        if self.expressions.is_empty() {
            return Vec::new();
        }
        let walk = || graph.reachable([entry]).into_iter().flat_map(|it| self.named_in(it));
        let known = self.named.union(&self.named_in(entry), graph.callees(entry));
        let mut pending = known.unwrap_or_else(|| walk().collect());
        pending.extend(module[entry].entry_point.iter().flat_map(|entry| entry.operands()));
        for &global in globals {
            pending.extend(module[global].init);
            if let TypeKind::Array { length: Length::Override(length), .. }
            | TypeKind::BindingArray { length: Length::Override(length), .. }
            | TypeKind::Buffer(Length::Override(length)) =
                module.types.kind(module.global_type(global).pointee())
            {
                pending.push(length);
            }
        }
        let mut used = BTreeSet::new();
        while let Some(value) = pending.pop() {
            if self.expressions.contains(&value) && used.insert(value) {
                module.for_each_operand(value, |operand| pending.push(operand));
                module.for_each_block(value, |block| pending.extend(module.instructions(block)));
            }
        }
        used.into_iter()
            .filter(|&value| matches!(module.op(value), Op::Override { .. }))
            .map(|value| name(module, value))
            .collect()
    }
}
