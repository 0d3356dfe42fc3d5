//! Removes what cannot run and what nothing uses, for the minifier.

use chiaro_ir::{
    AddressSpace, Block, CallGraph, Diagnostic, Effect, Function, Global, Module, Op, Type, Value,
};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct DeadCode {}

impl Transform for DeadCode {
    type Output = ();
    const INFO: Info = Info::new("dead-code", "removes what cannot run and what nothing uses");

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let (before, entries) = (CallGraph::new(module), module.entry_points().collect::<Vec<_>>());
        let mut uses = vec![0; module.value_count()];
        for function in before.reachable(entries.iter().copied()) {
            prune(module, function, &mut uses);
        }
        let after = CallGraph::new(module);
        for &entry in &entries {
            // Even dead code puts a resource in the entry point's default layout.
            let kept = after.reachable_globals(entry);
            for global in before.reachable_globals(entry) {
                if is_resource(module, global) && kept.binary_search(&global).is_err() {
                    let (value, body) = (module[global].value, module[entry].body);
                    module.at_start(body).push(Op::Use(value), Type::VOID);
                }
            }
        }
        remove_declarations(module, &after, &entries);
        Ok(())
    }
}

fn is_resource(module: &Module, global: Global) -> bool {
    !matches!(
        module.global_type(global).space(),
        Some(AddressSpace::Private | AddressSpace::Workgroup)
    )
}

fn remove_declarations(module: &mut Module, graph: &CallGraph, entries: &[Function]) {
    let (mut is_called, mut is_named) =
        (vec![false; module.function_count()], vec![false; module.global_count()]);
    for function in graph.reachable(entries.iter().copied()) {
        is_called[function.index()] = true;
        graph.globals(function).iter().for_each(|global| is_named[global.index()] = true);
    }
    for function in module.functions().filter(|it| !is_called[it.index()]).collect::<Vec<_>>() {
        module.remove_function(function);
    }
    for global in module.globals().filter(|it| !is_named[it.index()]).collect::<Vec<_>>() {
        if !is_resource(module, global) {
            module.remove(module[global].value);
        }
    }
}

fn prune(module: &mut Module, function: Function, uses: &mut [u32]) {
    let body = module[function].body;
    cut_after_terminator(module, body);
    let mut walk = module.walk(body);
    let mut live = Vec::new();
    while let Some(inst) = walk.next(module) {
        live.push(inst);
        module.for_each_operand(inst, |operand| uses[operand.index()] += 1);
    }
    for inst in live.into_iter().rev() {
        let is_idle =
            module.effect(inst) != Effect::Write || matches!(module.op(inst), Op::Var { .. });
        if is_idle && uses[inst.index()] == 0 {
            module.for_each_operand(inst, |operand| uses[operand.index()] -= 1);
            module.remove(inst);
        }
    }
}

fn cut_after_terminator(module: &mut Module, body: Block) {
    let mut blocks = vec![body];
    for inst in module.descendants(body) {
        match module.op(inst) {
            // `continuing` may name what comes after the end of the body.
            Op::Loop { continuing, .. } if !module.is_empty(continuing) => {}
            _ => module.for_each_block(inst, |block| blocks.push(block)),
        }
    }
    for block in blocks {
        let rest = module.instructions(block).skip_while(|&inst| !module.op(inst).is_terminator());
        rest.skip(1).collect::<Vec<Value>>().into_iter().for_each(|inst| module.remove(inst));
    }
}
