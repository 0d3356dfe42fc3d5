//! Loops that count.
//!
//! The printers write a `for` if a loop's `continuing` is one assignment, and declare the counter in its
//! head if the variable stands right before the loop. A loop with no `continue` can be brought into that form.

use chiaro_ir::{Block, Feature, Module, Op, Value};
use smallvec::SmallVec;

pub(crate) fn find_counters(module: &mut Module, body: Block) {
    if !module.may_contain(Feature::Loop) {
        return;
    }
    let mut loops = Vec::new();
    find_loops(module, body, &mut loops);
    for inst in loops {
        shape_loop(module, inst);
    }
}

/// Lists the loops that have no `continue`, and says whether the block has one for a loop around it.
fn find_loops(module: &Module, block: Block, loops: &mut Vec<Value>) -> bool {
    let mut continues = false;
    for inst in module.instructions(block) {
        let mut inner = module.op(inst) == Op::Continue;
        module.for_each_block(inst, |block| inner |= find_loops(module, block, loops));
        if !matches!(module.op(inst), Op::Loop { .. }) {
            continues |= inner;
        } else if !inner {
            loops.push(inst);
        }
    }
    continues
}

/// The variable that a value is loaded from.
fn loaded(module: &Module, value: Value) -> Option<Value> {
    let Op::Load(variable) = module.op(value) else { return None };
    matches!(module.op(variable), Op::Var { .. }).then_some(variable)
}

/// The variable on the left of the test that opens a loop.
fn counter_of(module: &Module, body: Block) -> Option<Value> {
    let test =
        module.instructions(body).find(|&inst| module.type_of(inst) == chiaro_ir::Type::VOID)?;
    let Op::If { condition, accept, reject } = module.op(test) else { return None };
    let leaves = module.is_empty(accept)
        && module.first(reject).is_some_and(|it| module.op(it) == Op::Break);
    let Op::Binary { left, .. } = module.op(condition) else { return None };
    loaded(module, left).filter(|_| leaves)
}

fn shape_loop(module: &mut Module, inst: Value) -> Option<()> {
    let Op::Loop { body, continuing } = module.op(inst) else { return None };
    let counter = counter_of(module, body)?;
    let is_store = |it: &Value| matches!(module.op(*it), Op::Store { .. });
    if module.last(continuing).is_some_and(|last| !is_store(&last))
        || module.op(module.last(body)?).is_terminator()
    {
        return None;
    }
    // The step must be among the stores that end an iteration, and none of those may need it.
    let block = if module.is_empty(continuing) { body } else { continuing };
    let ending = std::iter::successors(module.last(block), |&it| module.previous(it));
    let is_plain = |&it: &Value| matches!(module.op(it), Op::Store { pointer, .. } if matches!(module.op(pointer), Op::Var { .. }));
    let stores: SmallVec<[Value; 8]> = ending.take_while(is_plain).collect();
    let is_step =
        |it: &&Value| matches!(module.op(**it), Op::Store { pointer, .. } if pointer == counter);
    let [&step] = stores.iter().filter(is_step).collect::<SmallVec<[_; 2]>>()[..] else {
        return None;
    };
    let Op::Store { value: next, .. } = module.op(step) else { return None };
    let Op::Binary { left, right, .. } = module.op(next) else { return None };
    let is_adjacent =
        module.previous(*stores.last()?) == Some(next) && module.previous(next) == Some(left);
    if loaded(module, left) != Some(counter) || !module.is_constant(right) || !is_adjacent {
        return None;
    }
    let is_shared = |&it: &Value| {
        it != step
            && matches!(module.op(it), Op::Store { value, .. } if value == next || value == left)
    };
    if stores.iter().any(is_shared) {
        return None;
    }
    while let Some(first) = module.first(continuing) {
        module.move_to_end(first, body);
    }

    [left, next, step].into_iter().for_each(|it| module.move_to_end(it, continuing));

    // Declarations with constants may change places, so the counter's can be the last.
    let is_simple = |it: &Value| matches!(module.op(*it), Op::Var { init } if init.is_none_or(|init| module.is_constant(init)));
    let mut declarations = std::iter::successors(module.previous(inst), |&it| module.previous(it))
        .take_while(is_simple);
    if declarations.any(|it| it == counter) {
        module.move_before(counter, inst);
    }
    Some(())
}
