//! Removes the code that cannot run, and the values, functions and variables that nothing uses.
//!
//! ```wgsl
//! var<private> scale: f32;
//! fn scaled(x: f32) -> f32 { return x * scale; }
//! @fragment fn main() { let unused = 1 + light.power; return; out = scaled(2); }
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! @fragment fn main() { _ = &out; _ = &light; return; }
//! ```
//!
//! A resource is never removed, and each entry point goes on naming those that it named before.
//! WebGPU derives a pipeline's default layout from these names, even from those in dead code.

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

/// Whether something outside the shader can tell that the variable is there.
fn is_resource(module: &Module, global: Global) -> bool {
    use AddressSpace::*;
    match module.global_type(global).space() {
        Some(Function | Private | Workgroup) => false,
        None | Some(Uniform | Storage | Immediate | PixelLocal | TaskPayload | Input | Output) => {
            true
        }
    }
}

/// Removes the functions and variables that no entry point reaches.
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

/// Removes the dead instructions of a function. `uses` counts the uses of each value.
fn prune(module: &mut Module, function: Function, uses: &mut [u32]) {
    let body = module[function].body;
    cut_after_terminator(module, body);
    let mut walk = module.walk(body);
    let mut live = Vec::new();
    while let Some(inst) = walk.next(module) {
        live.push(inst);
        module.for_each_operand(inst, |operand| uses[operand.index()] += 1);
    }
    // Going backwards, one sweep also removes what only a removed instruction used.
    for inst in live.into_iter().rev() {
        let is_idle = (module.effect(inst) != Effect::Write && !may_be_volatile(module, inst))
            || matches!(module.op(inst), Op::Var { .. });
        if is_idle && uses[inst.index()] == 0 {
            module.for_each_operand(inst, |operand| uses[operand.index()] -= 1);
            module.remove(inst);
        }
    }
}

/// Whether this may be a load from a `@volatile` buffer, which must happen even if its result is unused.
fn may_be_volatile(module: &Module, inst: Value) -> bool {
    let Op::Load(pointer) = module.op(inst) else { return false };
    module.type_of(pointer).space() == Some(AddressSpace::Storage)
        && match module.as_global(module.root(pointer)) {
            Some(global) => module[global].volatile,
            None => module.globals().any(|global| module[global].volatile),
        }
}

/// Removes what follows a terminator, in `body` and in the blocks inside it.
fn cut_after_terminator(module: &mut Module, body: Block) {
    let mut blocks = vec![body];
    for inst in module.descendants(body) {
        let op = module.op(inst);
        // `continuing` may use the values of dead code in its loop's body, and the right side of a
        // short circuit must keep its `Yield`.
        let stays_whole = matches!(op, Op::ShortCircuit { .. })
            || matches!(op, Op::Loop { continuing, .. } if !module.is_empty(continuing));
        if !stays_whole {
            module.for_each_block(inst, |block| blocks.push(block));
        }
    }
    for block in blocks {
        let end = module.instructions(block).skip_while(|&inst| !module.op(inst).is_terminator());
        for inst in end.skip(1).collect::<Vec<Value>>() {
            module.remove(inst);
        }
    }
}
