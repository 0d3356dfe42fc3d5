//! Moves each `continue` out of the switches that lie between it and its loop.

use chiaro_ir::{Block, Cases, Module, Op, Type, Value};

/// A switch that must not hold a `continue`.
struct Enclosing {
    switch: Value,
    /// The index of the switch around it, if that must not hold one either and no loop lies between.
    outer: Option<usize>,
    /// Those whose innermost switch this is.
    continues: Vec<Value>,
}

/// Rewrites the `continue`s in each switch that `is_chosen`. Switches within a chosen one count as
/// chosen, since a `break` leaves only the innermost.
pub(crate) fn move_out(
    module: &mut Module,
    body: Block,
    is_chosen: impl Fn(&Module, Cases) -> bool,
) {
    let mut all = outermost_first(module, body, is_chosen);
    while let Some(Enclosing { switch, outer, continues }) = all.pop() {
        if continues.is_empty() {
            continue;
        }
        let continued = module.before(switch).var("continued", Type::BOOL, None);
        for inst in continues {
            let b = module.before(inst);
            b.store(continued, b.bool(true));
            module.set_op(inst, Op::Break);
        }
        let mut b = module.after(switch);
        b.if_then(b.load(continued), |b| {
            let moved = b.op(Op::Continue);
            if let Some(outer) = outer {
                all[outer].continues.push(moved);
            }
        });
    }
}

fn outermost_first(
    module: &Module,
    body: Block,
    is_chosen: impl Fn(&Module, Cases) -> bool,
) -> Vec<Enclosing> {
    let (mut all, mut pending) = (Vec::<Enclosing>::new(), vec![(body, None::<usize>)]);
    while let Some((block, outer)) = pending.pop() {
        for inst in module.instructions(block) {
            let inner = match (module.op(inst), outer) {
                (Op::Continue, Some(outer)) => {
                    all[outer].continues.push(inst);
                    continue;
                }
                (Op::Switch { cases, .. }, _) if outer.is_some() || is_chosen(module, cases) => {
                    all.push(Enclosing { switch: inst, outer, continues: Vec::new() });
                    Some(all.len() - 1)
                }
                (Op::Loop { .. }, _) => None,
                _ => outer,
            };
            module.for_each_block(inst, |block| pending.push((block, inner)));
        }
    }
    all
}
