//! Loops that open by testing a variable, and step it once in `continuing`, without wrapping.
//!
//! Such a loop ends even if its bound changes, because the counter moves one way through a finite type.

use chiaro_ir::{BinaryOp, Block, Effect, Module, Op, Value};
use smallvec::SmallVec;

use super::{Range, Ranges};

/// A loop goes on while `counter op bound`.
struct Test {
    branch: Value,
    counter: Value,
    op: BinaryOp,
    bound: Value,
}

impl Ranges {
    /// Learns the range of a loop's counter, and returns true if the loop surely ends.
    pub fn enter_loop(&mut self, module: &Module, inst: Value) -> bool {
        let Op::Loop { body, continuing } = module.op(inst) else { return false };
        let Some(tests) = opening_tests(module, body) else { return false };
        tests
            .iter()
            .flatten()
            .any(|test| self.count(module, inst, body, continuing, test).is_some())
    }

    #[inline(never)]
    fn count(
        &mut self,
        module: &Module,
        inst: Value,
        body: Block,
        continuing: Block,
        test: &Test,
    ) -> Option<()> {
        let counter = test.counter;
        let (store, next) =
            module.instructions(continuing).find_map(|inst| match module.op(inst) {
                Op::Store { pointer, value } if pointer == counter => Some((inst, value)),
                _ => None,
            })?;
        let loads = tested_loads(module, body, continuing, test, store)?;
        let step = match module.op(next) {
            Op::Binary { op: BinaryOp::Add, left, right } if loads.contains(&left) => {
                self.of(module, right)
            }
            Op::Binary { op: BinaryOp::Add, left, right } if loads.contains(&right) => {
                self.of(module, left)
            }
            Op::Binary { op: BinaryOp::Subtract, left, right } if loads.contains(&left) => {
                Range::new(0, 0).binary(BinaryOp::Subtract, self.of(module, right))?
            }
            _ => return None,
        };
        let (whole, bound) = (Range::of_type(module.type_of(next)), self.of(module, test.bound));
        let start = self.start(module, inst, counter).unwrap_or(whole);
        let range = match test.op {
            BinaryOp::Less if step.min > 0 => Range::new(start.min, bound.max - 1),
            BinaryOp::LessEqual if step.min > 0 => Range::new(start.min, bound.max),
            BinaryOp::Greater if step.max < 0 => Range::new(bound.min + 1, start.max),
            BinaryOp::GreaterEqual if step.max < 0 => Range::new(bound.min, start.max),
            _ => return None,
        };
        if range.min > range.max {
            // The body never runs.
            return Some(());
        }
        whole
            .covers(range.binary(BinaryOp::Add, step)?)
            .then(|| self.counter_loads.extend(loads.into_iter().map(|load| (load, range))))
    }

    /// The counter's range as the loop starts, if the instruction before the loop sets it.
    fn start(&self, module: &Module, inst: Value, counter: Value) -> Option<Range> {
        let previous = module.previous(inst)?;
        match module.op(previous) {
            Op::Var { init } if previous == counter => {
                Some(init.map_or(Range::new(0, 0), |init| self.of(module, init)))
            }
            Op::Store { pointer, value } if pointer == counter => Some(self.of(module, value)),
            _ => None,
        }
    }
}

/// The comparison that opens the body, read with either side as the counter.
fn opening_tests(module: &Module, body: Block) -> Option<[Option<Test>; 2]> {
    let branch = module.instructions(body).find(|&inst| module.effect(inst) == Effect::Write)?;
    let Op::If { condition, accept, reject } = module.op(branch) else { return None };
    let Op::Binary { op, left, right } = module.op(condition) else { return None };
    let (mirrored, negated) = match op {
        BinaryOp::Less => (BinaryOp::Greater, [BinaryOp::GreaterEqual, BinaryOp::LessEqual]),
        BinaryOp::LessEqual => (BinaryOp::GreaterEqual, [BinaryOp::Greater, BinaryOp::Less]),
        BinaryOp::Greater => (BinaryOp::Less, [BinaryOp::LessEqual, BinaryOp::GreaterEqual]),
        BinaryOp::GreaterEqual => (BinaryOp::LessEqual, [BinaryOp::Less, BinaryOp::Greater]),
        _ => return None,
    };
    let breaks = |block| module.first(block).is_some_and(|first| module.op(first) == Op::Break);
    let ops = match () {
        () if breaks(reject) => [op, mirrored],
        () if breaks(accept) => negated,
        () => return None,
    };
    Some([(left, ops[0], right), (right, ops[1], left)].map(|(load, op, bound)| {
        let Op::Load(counter) = module.op(load) else { return None };
        let opens = |value| {
            module.instructions(body).take_while(|&inst| inst != branch).any(|inst| inst == value)
        };
        // A load from before the loop, or a variable of the loop, would test the same value for ever.
        let moves = opens(load) && !opens(counter);
        (moves && matches!(module.op(counter), Op::Var { .. }) && module.type_of(load).is_integer())
            .then_some(Test { branch, counter, op, bound })
    }))
}

/// The loads of the counter between the test and `store`. `None` if anything else in the loop may write it.
fn tested_loads(
    module: &Module,
    body: Block,
    continuing: Block,
    test: &Test,
    store: Value,
) -> Option<SmallVec<[Value; 8]>> {
    let (counter, mut loads, mut is_tested) = (test.counter, SmallVec::new(), false);
    let after_test = module.next(test.branch).or(module.first(continuing));
    let mut is_written = false;
    let mut visit = |module: &Module, inst| {
        is_tested |= Some(inst) == after_test;
        match module.op(inst) {
            Op::Load(pointer) if pointer == counter && is_tested => loads.push(inst),
            Op::Store { .. } if inst == store => is_tested = false,
            Op::Store { pointer, .. } => is_written |= pointer == counter,
            Op::Call { args, .. } => is_written |= module.list(args).contains(&counter),
            _ => {}
        }
    };
    for block in [body, continuing] {
        module.for_each_descendant(block, &mut visit);
    }
    (!is_written).then_some(loads)
}
