//! Loops that count.
//!
//! The printers write a `for` if a loop's `continuing` is one assignment, and declare the counter in its
//! head if the variable stands right before the loop. A loop with no `continue` can be brought into that form.

use chiaro_ir::{Block, Module, Op, Type, Value};
use smallvec::SmallVec;

/// How far from the end of a loop its step is looked for.
const MAX_LOOK: usize = 32;

/// The variable that a value is loaded from.
fn loaded(module: &Module, value: Value) -> Option<Value> {
    let Op::Load(variable) = module.op(value) else { return None };
    matches!(module.op(variable), Op::Var { .. }).then_some(variable)
}

/// The condition of the `if condition {} else { break; }` that opens a loop.
fn opening_test(module: &Module, body: Block) -> Option<Value> {
    let test = module.instructions(body).find(|&inst| module.type_of(inst) == Type::VOID)?;
    let Op::If { condition, accept, reject } = module.op(test) else { return None };
    (module.is_empty(accept) && module.op(module.first(reject)?) == Op::Break).then_some(condition)
}

/// Leaves in `continuing` the step of a counter, or else nothing.
pub(crate) fn shape(module: &mut Module, inst: Value) -> Option<()> {
    let Op::Loop { body, continuing } = module.op(inst) else { return None };
    let test = opening_test(module, body)?;
    let ends_early = module.op(module.last(body)?).is_terminator();
    if ends_early
        || module.last(continuing).is_some_and(|last| matches!(module.op(last), Op::BreakIf(_)))
    {
        return None;
    }
    let statements = module.instructions(continuing).filter(|&it| module.type_of(it) == Type::VOID);
    if statements.count() > 1 {
        while let Some(first) = module.first(continuing) {
            module.move_to_end(first, body);
        }
    }
    let Op::Binary { left, .. } = module.op(test) else { return None };
    let counter = loaded(module, left)?;
    if module.is_empty(continuing) {
        final_step(module, body, counter)?
            .into_iter()
            .for_each(|it| module.move_to_end(it, continuing));
    }
    // Declarations with constants may change places, so the counter's can be the last.
    let is_simple = |it: &Value| matches!(module.op(*it), Op::Var { init } if init.is_none_or(|init| module.is_constant(init)));
    let earlier = std::iter::successors(module.previous(inst), |&it| module.previous(it));
    if earlier.take_while(is_simple).any(|it| it == counter) {
        module.move_before(counter, inst);
    }
    Some(())
}

/// The load, the operation and the store of `counter += 1`, if nothing after them in the block needs them.
fn final_step(module: &Module, block: Block, counter: Value) -> Option<[Value; 3]> {
    let backwards = std::iter::successors(module.last(block), |&it| module.previous(it));
    let is_step =
        |&it: &Value| matches!(module.op(it), Op::Store { pointer, .. } if pointer == counter);
    let store = backwards.take(MAX_LOOK).find(is_step)?;
    let Op::Store { value: next, .. } = module.op(store) else { return None };
    let Op::Binary { left, right, .. } = module.op(next) else { return None };
    if loaded(module, left) != Some(counter)
        || !module.is_constant(right)
        || module.previous(next) != Some(left)
    {
        return None;
    }
    let is_apart = |inst: Value| {
        let mut is_apart = true;
        module.for_each_block(inst, |_| is_apart = false);
        module.for_each_operand(inst, |operand| {
            is_apart &= ![counter, left, next].contains(&operand)
        });
        is_apart && !module.op(inst).is_terminator()
    };
    let rest: SmallVec<[Value; 8]> =
        module.instructions_from(next).skip(1).take(2 * MAX_LOOK).collect();
    let is_last = rest.contains(&store) && rest.len() < 2 * MAX_LOOK;
    (is_last && rest.into_iter().filter(|&inst| inst != store).all(is_apart))
        .then_some([left, next, store])
}
