//! The order in which functions are searched.

use rspirv::spirv::Op;

use crate::binary::Outline;
use crate::refusal::{Result, invalid};

/// The functions that the entry points reach, each after its callees, and whether nothing calls it.
pub(super) fn callees_first(outline: &Outline) -> Result<Vec<(usize, bool)>> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        New,
        Open,
        Done,
    }
    let (mut states, mut order) = (vec![State::New; outline.functions.len()], Vec::new());
    let mut is_called = vec![false; states.len()];
    for entry in &outline.entry_points {
        let root =
            outline.number(entry.first::<2>()?[1], Op::Function).map_err(|it| entry.blame(it))?;
        let mut stack = Vec::from_iter((states[root] == State::New).then_some((root, 0)));
        while let Some((function, next)) = stack.pop() {
            states[function] = State::Open;
            let Some(call) = outline.functions[function].calls.get(next) else {
                states[function] = State::Done;
                order.push(function);
                continue;
            };
            stack.push((function, next + 1));
            let callee =
                outline.number(call.first::<3>()?[2], Op::Function).map_err(|it| call.blame(it))?;
            is_called[callee] = true;
            match states[callee] {
                State::New => stack.push((callee, 0)),
                State::Open => return Err(call.blame(invalid("a function calls itself"))),
                State::Done => {}
            }
        }
    }
    Ok(order.into_iter().map(|function| (function, !is_called[function])).collect())
}
