//! Sends a call that passes one local variable several times to a copy that takes it once.

use chiaro_ir::{AddressSpace, CallGraph, Diagnostic, Function, Module, Op, Value};
use rustc_hash::FxHashMap;

/// How many instructions and parameters the copies may add. Their number can grow exponentially.
const MAX_GROWTH: usize = 1 << 20;

/// Each pointer into function memory must already be passed as a whole variable.
pub(crate) fn repeated_arguments(module: &mut Module) -> Result<(), Diagnostic> {
    let roots = uncalled(module);
    let limit = module.value_count() + MAX_GROWTH;
    let mut copies = FxHashMap::default();
    let mut pending: Vec<_> = module.functions().collect();
    while let Some(caller) = pending.pop() {
        let mut walk = module.walk(module[caller].body);
        while let Some(call) = walk.next(module) {
            let Op::Call { function, args } = module.op(call) else { continue };
            let firsts = first_places(module, module.list(args));
            let kept = firsts.iter().enumerate().filter(|&(at, &first)| at == first);
            let kept: Vec<_> = kept.map(|(at, _)| module.list(args)[at]).collect();
            if kept.len() == firsts.len() {
                continue;
            }
            let function = *copies.entry((function, firsts)).or_insert_with_key(|(_, firsts)| {
                *pending.push_mut(merged_copy(module, function, firsts))
            });
            if module.value_count() > limit {
                return Err(too_many_copies(module, call));
            }
            let args = module.new_list(&kept);
            module.set_op(call, Op::Call { function, args });
        }
    }
    remove_unreached(module, roots);
    Ok(())
}

/// For each argument, the first place at which the call passes that local variable, or else its own.
fn first_places(module: &Module, args: &[Value]) -> Vec<usize> {
    let mut known = FxHashMap::default();
    let first_place = |(at, &arg): (usize, &Value)| {
        let is_local = module.type_of(arg).space() == Some(AddressSpace::Function);
        if is_local { *known.entry(arg).or_insert(at) } else { at }
    };
    args.iter().enumerate().map(first_place).collect()
}

fn merged_copy(module: &mut Module, original: Function, firsts: &[usize]) -> Function {
    let data = module[original].clone();
    let copy = module.add_function(data.name, data.result, data.span);
    let mut stand_ins: Vec<(Value, Value)> = Vec::new();
    for (param, &first) in data.params.iter().zip(firsts) {
        let stand_in = stand_ins.get(first).map(|earlier| earlier.1).unwrap_or_else(|| {
            let name = module.name(param.value).unwrap_or_else(|| module.names.intern("value"));
            module.add_param(copy, name, module.type_of(param.value), None)
        });
        stand_ins.push((param.value, stand_in));
    }
    module.copy_block(data.body, module[copy].body, stand_ins);
    copy
}

/// The entry points, and the other functions that nothing calls.
fn uncalled(module: &Module) -> Vec<Function> {
    let graph = CallGraph::new(module);
    let mut is_called = vec![false; module.function_count()];
    for callee in module.functions().flat_map(|it| graph.callees(it)) {
        is_called[callee.index()] = true;
    }
    module.functions().filter(|it| !is_called[it.index()]).collect()
}

/// Removes the functions whose calls have all gone to copies.
fn remove_unreached(module: &mut Module, roots: Vec<Function>) {
    let mut is_reached = vec![false; module.function_count()];
    CallGraph::new(module).reachable(roots).iter().for_each(|it| is_reached[it.index()] = true);
    let unreached: Vec<_> = module.functions().filter(|it| !is_reached[it.index()]).collect();
    unreached.into_iter().for_each(|function| module.remove_function(function));
}

fn too_many_copies(module: &Module, call: Value) -> Diagnostic {
    Diagnostic::error("passing one variable twice needs too many copies of functions")
        .at(module.span(call))
        .with_note(format!("the copies may add {MAX_GROWTH} instructions and parameters"))
}
