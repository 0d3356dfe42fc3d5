//! `Kill` on a target that cannot end an invocation: the function discards and returns.

use chiaro_ir::{CallGraph, Function, Module, Op, Type, Value};
use chiaro_transform::close_with_return;

/// Turns each `Kill` into a `Discard` and a `Return`. Takes the `Kill`s and returns the `Discard`s,
/// each with its function.
pub(crate) fn replace(module: &mut Module, kills: &[(Function, Value)]) -> Vec<(Function, Value)> {
    let has_callers = |module: &Module, function: Function| module[function].entry_point.is_none();
    let callees: Vec<_> =
        kills.iter().map(|kill| kill.0).filter(|&it| has_callers(module, it)).collect();
    // A caller goes on running, though the `Kill` may have been the only way out of its loop.
    let running = (!callees.is_empty()).then(|| crate::flag(module, "running"));
    if let Some(running) = running {
        leave_loops(module, &callees, running);
    }
    let rewrite = |&(function, kill): &(Function, Value)| {
        let (result, running) =
            (module[function].result, running.filter(|_| has_callers(module, function)));
        let b = module.before(kill);
        if let Some(running) = running {
            b.store(running, b.bool(false));
        }
        let (discard, value) = (b.op(Op::Discard), (result != Type::VOID).then(|| b.zero(result)));
        module.set_op(kill, Op::Return(value));
        (function, discard)
    };
    kills.iter().map(rewrite).collect()
}

/// Makes every loop that may run after one of these functions end once `flag` is false.
pub(crate) fn leave_loops(module: &mut Module, functions: &[Function], flag: Value) {
    let graph = CallGraph::new(module);
    for function in graph.reachable(crate::entry_points_over(module, &graph, functions)) {
        let (mut walk, mut has_loop) = (module.walk(module[function].body), false);
        while let Some(inst) = walk.next(module) {
            if let Op::Loop { body, .. } = module.op(inst) {
                let mut b = module.at_start(body);
                b.break_unless(b.load(flag));
                has_loop = true;
            }
        }
        if has_loop {
            close_with_return(module, function);
        }
    }
}
