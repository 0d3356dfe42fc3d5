//! The places where a function starts and ends.

use chiaro_ir::{Builder, Function, Module, Op, Type, Value};

/// Builds before the code of a function, but after what `prepare` puts at its start.
///
/// Use it when the new code needs a value that [`Module::builtin_input`] may have to load first.
pub fn at_prologue<T>(
    module: &mut Module,
    function: Function,
    prepare: impl FnOnce(&mut Module) -> T,
) -> (Builder<'_>, T) {
    let body = module[function].body;
    let first = module.first(body);
    let prepared = prepare(module);
    match first {
        Some(first) => (module.before(first), prepared),
        None => (module.at_end(body), prepared),
    }
}

/// Calls `visit` with each `Return` of a function. A function without a result first gets one at its end.
pub fn for_each_exit(
    module: &mut Module,
    function: Function,
    mut visit: impl FnMut(&mut Module, Value),
) {
    if module[function].result == Type::VOID && !ends_in_terminator(module, function) {
        module.at_end(module[function].body).ret(None);
    }
    let mut walk = module.walk(module[function].body);
    while let Some(inst) = walk.next_where(module, |op| matches!(op, Op::Return(_))) {
        visit(module, inst);
    }
}

/// Ends a function that has a result with a `Return` of zero, unless it ends in a terminator.
///
/// A pass that adds a way out of a loop makes the end of the function look reachable, and the
/// verifier then demands a result there.
pub fn close_with_return(module: &mut Module, function: Function) {
    let result = module[function].result;
    if result != Type::VOID && !ends_in_terminator(module, function) {
        let b = module.at_end(module[function].body);
        b.ret(b.zero(result));
    }
}

fn ends_in_terminator(module: &Module, function: Function) -> bool {
    module.last(module[function].body).is_some_and(|last| module.op(last).is_terminator())
}
