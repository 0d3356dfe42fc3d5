//! The way of an invocation through blocks and calls.

use chiaro_ir::{BinaryOp, Block, BuiltinClass, Op, Value};

use super::{Invocation, Scope};
use crate::datum::Datum;
use crate::error::{Result, malformed};
use crate::shared::Shared;

impl Invocation<'_> {
    /// Runs to the end, or to an instruction that involves other invocations, which it returns.
    pub(crate) fn run(&mut self, shared: &mut Shared) -> Result<Option<Value>> {
        while self.next.is_some() || !self.scopes.is_empty() {
            if let Some(Op::Builtin { function, .. }) = self.next.map(|inst| self.module.op(inst))
                && matches!(function.class(), BuiltinClass::Barrier | BuiltinClass::Subgroup)
            {
                return Ok(self.next);
            }
            self.step(shared)?;
        }
        if self.pipeline.has_workgroups() {
            self.release(shared);
        }
        Ok(None)
    }

    /// Runs one override-expression.
    pub(crate) fn evaluate(&mut self, shared: &mut Shared, inst: Value) -> Result<Datum> {
        self.next = Some(inst);
        self.step(shared)?;
        while !self.scopes.is_empty() {
            self.step(shared)?;
        }
        self.get(shared, inst)
    }

    /// Ends an instruction, and moves past it.
    pub(crate) fn complete(&mut self, inst: Value, result: Option<Datum>) {
        self.values.extend(result.map(|result| (inst, result)));
        self.next = self.module.next(inst);
    }

    /// How far this invocation has come: the position and laps of each enclosing instruction, from
    /// the outermost in. Invocations with equal results are converged, and a lesser one is behind.
    pub(crate) fn position(&self) -> Vec<(u32, u64)> {
        let here = self.next.map(|owner| Scope { owner, laps: 0 });
        self.scopes
            .iter()
            .chain(&here)
            .map(|scope| (self.pipeline.order[scope.owner.index()], scope.laps))
            .collect()
    }

    fn step(&mut self, shared: &mut Shared) -> Result<()> {
        let here = self.next.or(self.scopes.last().map(|scope| scope.owner));
        let outcome = match self.next {
            _ if let Err(error) = shared.step(&self.pipeline.options) => Err(error),
            Some(inst) => self.control(shared, inst),
            None => {
                self.end_block();
                Ok(())
            }
        };
        outcome.map_err(|error| match here {
            Some(inst) if error.span() == chiaro_ir::Span::NONE => error.at(self.module.span(inst)),
            _ => error,
        })
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "`execute` takes or refuses the rest")]
    fn control(&mut self, shared: &mut Shared, inst: Value) -> Result<()> {
        let module = self.module;
        let is_loop = |op| matches!(op, Op::Loop { .. });
        match module.op(inst) {
            Op::If { condition, accept, reject } => {
                let block = if self.is_true(shared, condition)? { accept } else { reject };
                self.enter(inst, block);
            }
            Op::Loop { body, .. } => self.enter(inst, body),
            Op::Switch { selector, cases } => {
                let selector = self.numbers(shared, selector)?.literal(0);
                let cases = module.cases(cases);
                let has_it = |values| {
                    module.list(values).iter().any(|&value| module.literal(value) == Some(selector))
                };
                let case = cases.iter().find(|case| has_it(case.values));
                let case =
                    case.or(cases.iter().find(|case| case.is_default)).ok_or_else(malformed)?;
                self.enter(inst, case.body);
            }
            Op::ShortCircuit { op, left, right }
                if self.is_true(shared, left)? == (op == BinaryOp::And) =>
            {
                self.enter(inst, right);
            }
            Op::ShortCircuit { left, .. } => {
                let left = self.get(shared, left)?;
                self.complete(inst, Some(left));
            }
            Op::Call { function, args } => {
                for (param, &arg) in module[function].params.iter().zip(module.list(args)) {
                    let arg = self.get(shared, arg)?;
                    self.values.insert(param.value, arg);
                }
                self.enter(inst, module[function].body);
            }
            Op::Break => self.leave(None, |op| is_loop(op) || matches!(op, Op::Switch { .. })),
            Op::BreakIf(condition) if self.is_true(shared, condition)? => self.leave(None, is_loop),
            Op::BreakIf(_) => self.next = None,
            Op::Continue => self.unwind(is_loop),
            Op::Return(value) => {
                let value = value.map(|value| self.get(shared, value)).transpose()?;
                self.leave(value, |op| matches!(op, Op::Call { .. }));
            }
            Op::Yield(value) => {
                let value = self.get(shared, value)?;
                self.leave(Some(value), |op| matches!(op, Op::ShortCircuit { .. }));
            }
            Op::Discard => {
                self.discarded = true;
                self.complete(inst, None);
            }
            Op::Kill => {
                self.discarded = true;
                self.unwind(|_| false);
            }
            _ => {
                self.hold(shared, inst)?;
                let result = self.execute(shared, inst)?;
                self.complete(inst, result);
            }
        }
        Ok(())
    }

    fn is_true(&mut self, shared: &mut Shared, value: Value) -> Result<bool> {
        Ok(self.numbers(shared, value)?.bits(0) != 0)
    }

    fn enter(&mut self, owner: Value, block: Block) {
        self.scopes.push(Scope { owner, laps: 0 });
        self.next = self.module.first(block);
    }

    /// Goes to the end of the innermost block whose owner `is_wanted` accepts.
    fn unwind(&mut self, is_wanted: impl Fn(Op) -> bool) {
        while self.scopes.pop_if(|scope| !is_wanted(self.module.op(scope.owner))).is_some() {}
        self.next = None;
    }

    /// Ends the innermost instruction that `is_wanted` accepts, or else the entry point, with a
    /// result.
    fn leave(&mut self, result: Option<Datum>, is_wanted: impl Fn(Op) -> bool) {
        self.unwind(is_wanted);
        match self.scopes.pop() {
            Some(scope) => self.complete(scope.owner, result),
            None => self.result = result,
        }
    }

    fn end_block(&mut self) {
        let Some(scope) = self.scopes.last_mut() else { return };
        if let Op::Loop { body, continuing } = self.module.op(scope.owner) {
            scope.laps += 1;
            self.next = self.module.first(if scope.laps % 2 == 1 { continuing } else { body });
        } else {
            self.leave(None, |_| true);
        }
    }
}
