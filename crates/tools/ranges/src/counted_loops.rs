//! Counted loops: those that start by comparing a variable with a bound, and add to it once in
//! `continuing`.
//!
//! If the addition cannot wrap, such a loop ends even when its bound changes, because the counter
//! moves in one direction through a finite type.

use chiaro_ir::{BinaryOp, Block, Effect, Module, Op, Value};
use smallvec::SmallVec;

use super::accesses::Accesses;
use super::{Range, Ranges};

/// The condition of a loop, which goes on while `counter` and `bound` satisfy `comparison`.
struct Test {
    /// The `if` that leaves the loop.
    branch: Value,
    counter: Value,
    comparison: Comparison,
    bound: Value,
}

#[derive(Clone, Copy)]
enum Comparison {
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl Comparison {
    #[expect(clippy::wildcard_enum_match_arm, reason = "only these four bound a counter")]
    fn of(op: BinaryOp) -> Option<Self> {
        match op {
            BinaryOp::Less => Some(Self::Less),
            BinaryOp::LessEqual => Some(Self::LessEqual),
            BinaryOp::Greater => Some(Self::Greater),
            BinaryOp::GreaterEqual => Some(Self::GreaterEqual),
            _ => None,
        }
    }

    /// The same comparison with its sides swapped.
    fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessEqual => Self::GreaterEqual,
            Self::Greater => Self::Less,
            Self::GreaterEqual => Self::LessEqual,
        }
    }

    /// The comparison that holds when this one does not.
    fn negated(self) -> Self {
        match self {
            Self::Less => Self::GreaterEqual,
            Self::LessEqual => Self::Greater,
            Self::Greater => Self::LessEqual,
            Self::GreaterEqual => Self::Less,
        }
    }
}

impl Ranges {
    /// Learns the range of a loop's counter, and returns true if the loop surely ends.
    pub fn enter_loop(&mut self, module: &Module, inst: Value) -> bool {
        let Op::Loop { body, continuing } = module.op(inst) else { return false };
        let Some(tests) = opening_tests(module, body) else { return false };
        tests.iter().flatten().any(|test| self.count(module, inst, continuing, test).is_some())
    }

    /// Records the range of the counter in `test`. Returns `None` unless this test is sure to end
    /// the loop.
    fn count(
        &mut self,
        module: &Module,
        inst: Value,
        continuing: Block,
        test: &Test,
    ) -> Option<()> {
        let counter = test.counter;
        let (store, next) = module
            .instructions(continuing)
            .find_map(|inst| Some((inst, stored_in(module, inst, counter)?)))?;
        self.accesses.cover(module, inst);
        let loads = tested_loads(module, &self.accesses, inst, test, store)?;
        let Op::Binary { op, left, right } = module.op(next) else { return None };
        let step = match (op, loads.contains(&left), loads.contains(&right)) {
            (BinaryOp::Add, true, _) => self.of(module, right),
            (BinaryOp::Add, _, true) => self.of(module, left),
            (BinaryOp::Subtract, true, _) => Range::new(0, 0).binary(op, self.of(module, right))?,
            _ => return None,
        };
        let (whole, bound) = (Range::of_type(module.type_of(next)), self.of(module, test.bound));
        let start = self.start(module, inst, counter).unwrap_or(whole);
        let range = match test.comparison {
            Comparison::Less if step.min > 0 => Range::new(start.min, bound.max - 1),
            Comparison::LessEqual if step.min > 0 => Range::new(start.min, bound.max),
            Comparison::Greater if step.max < 0 => Range::new(bound.min + 1, start.max),
            Comparison::GreaterEqual if step.max < 0 => Range::new(bound.min, start.max),
            Comparison::Less | Comparison::LessEqual => return None,
            Comparison::Greater | Comparison::GreaterEqual => return None,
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
        if previous == counter
            && let Op::Var { init } = module.op(counter)
        {
            return Some(init.map_or(Range::new(0, 0), |init| self.of(module, init)));
        }
        stored_in(module, previous, counter).map(|value| self.of(module, value))
    }
}

/// The value that an instruction stores, if it is a store to this variable.
fn stored_in(module: &Module, inst: Value, variable: Value) -> Option<Value> {
    let Op::Store { pointer, value } = module.op(inst) else { return None };
    (pointer == variable).then_some(value)
}

/// Finds the comparison that guards the start of a loop's body. Either side may be the counter, so
/// it gives a test for each side that could be.
fn opening_tests(module: &Module, body: Block) -> Option<[Option<Test>; 2]> {
    let branch = module.instructions(body).find(|&inst| module.effect(inst) == Effect::Write)?;
    let Op::If { condition, accept, reject } = module.op(branch) else { return None };
    let Op::Binary { op, left, right } = module.op(condition) else { return None };
    let breaks = |block| module.first(block).is_some_and(|it| matches!(module.op(it), Op::Break));
    let comparison = match (breaks(accept), breaks(reject)) {
        (_, true) => Comparison::of(op)?,
        (true, false) => Comparison::of(op)?.negated(),
        (false, false) => return None,
    };
    let test = |load, comparison, bound| {
        let Op::Load(counter) = module.op(load) else { return None };
        let is_before_branch = |value| {
            module.instructions(body).take_while(|&inst| inst != branch).any(|inst| inst == value)
        };
        // The load must be inside the loop and the variable outside it. Otherwise each iteration
        // would test the same value.
        let moves = is_before_branch(load) && !is_before_branch(counter);
        // Arithmetic on 64 bits does not fit a range.
        let counts =
            module.type_of(load).scalar().is_some_and(|it| it.is_integer() && it.size() < 8);
        (moves && matches!(module.op(counter), Op::Var { .. }) && counts).then_some(Test {
            branch,
            counter,
            comparison,
            bound,
        })
    };
    Some([test(left, comparison, right), test(right, comparison.mirrored(), left)])
}

/// The loads of the counter between the test and `store`. `None` if anything else in the loop may
/// write it.
fn tested_loads(
    module: &Module,
    accesses: &Accesses,
    inst: Value,
    test: &Test,
    store: Value,
) -> Option<SmallVec<[Value; 8]>> {
    let (tested_from, mut is_stepped, mut loads) =
        (accesses.inside(test.branch)?.end, false, SmallVec::new());
    for (number, access) in accesses.of(test.counter, accesses.inside(inst)?) {
        if access == store {
            is_stepped = true;
        } else if !matches!(module.op(access), Op::Load(_)) {
            return None;
        } else if number >= tested_from && !is_stepped {
            loads.push(access);
        }
    }
    Some(loads)
}
