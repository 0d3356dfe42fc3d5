//! Loops.
//!
//! A `continuing` block is written just once, in a place that C's own `continue` reaches. So a
//! `continue` needs no flag or copy of that block, even within a `switch`.

use chiaro_ir::{Block, Op, Type, Value};

use crate::plan::Flags;
use crate::{Dialect, Expressions, Precedence, Statements};

/// A loop's body, split into the test that opens it and the rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoopHead {
    /// The loop goes on while this holds.
    condition: Option<Value>,
    /// The first instruction after the test.
    rest: Option<Value>,
}

/// How every [`Dialect`] writes loops.
pub(crate) trait Loops<'m>: Dialect<'m> {
    /// Finds an `if condition {} else { break; }` at the start of a loop's body.
    fn loop_head(&mut self, body: Block) -> LoopHead {
        let w = self.writer();
        let (module, first) = (w.module, w.first_statement(body));
        if let Some(first) = first
            && let Op::If { condition, accept, reject } = module.op(first)
            && module.is_empty(accept)
            && module.instructions(reject).map(|inst| module.op(inst)).eq([Op::Break])
        {
            return LoopHead { condition: Some(condition), rest: module.next(first) };
        }
        LoopHead { condition: None, rest: first }
    }

    /// How many statements `continuing` has, if they fit the head of a `for`.
    fn update_count(&mut self, inst: Value) -> Option<usize> {
        let (module, mut count, mut can_join) = (self.writer().module, 0, true);
        let Op::Loop { continuing, .. } = module.op(inst) else { return None };
        for update in module.instructions(continuing) {
            let (op, w) = (module.op(update), self.writer());
            if w.is_inline(update) {
                continue;
            }
            let is_assignment = matches!(op, Op::Store { .. });
            let is_bare_call = matches!(op, Op::Call { .. })
                && (module.type_of(update) == Type::VOID || w.plan.is(update, Flags::UNUSED));
            if !is_assignment && !is_bare_call {
                return None;
            }
            count += 1;
            can_join &= self.allows_comma(update);
        }
        // The head cannot see the values of the body.
        (!self.writer().plan.is(inst, Flags::CARRIES) && (can_join || count <= 1)).then_some(count)
    }

    /// Whether this variable can be declared in the head of the loop after it.
    fn opens_for(&mut self, variable: Value) -> bool {
        let w = self.writer();
        let next = w.module.next(variable).filter(|_| w.ident_of(variable).is_none());
        next.and_then(|next| self.update_count(next)).is_some_and(|count| count > 0)
    }

    /// Writes a loop in the plainest form that fits. `counter` is a variable to declare in its
    /// head.
    #[inline(never)]
    fn loop_statement(&mut self, inst: Value, counter: Option<Value>) {
        let Op::Loop { body, continuing } = self.writer().module.op(inst) else { return };
        let (head, outer) = (self.loop_head(body), self.writer().namer.scope());
        let Some(updates) =
            self.update_count(inst).filter(|&count| count > 0 || head.condition.is_some())
        else {
            return self.general_loop(inst, body, continuing);
        };
        self.loop_attributes(inst);
        match (updates, head.condition) {
            (0, Some(condition)) => self.condition("while", condition),
            _ => self.for_head(counter, head.condition, continuing),
        }
        let scope = self.writer().open();
        self.statements_from(head.rest);
        let w = self.writer();
        w.close(if w.rules.scopes_counters { outer } else { scope });
    }

    fn for_head(&mut self, counter: Option<Value>, condition: Option<Value>, continuing: Block) {
        let module = self.writer().push("for (").module;
        if let Some(counter) = counter {
            self.simple_statement(counter);
        }
        self.writer().push("; ");
        if let Some(condition) = condition {
            self.expression(condition, Precedence::Any);
        }
        let mut separator = "; ";
        for update in module.instructions(continuing) {
            if !self.writer().is_inline(update) {
                self.writer().push(std::mem::replace(&mut separator, ", "));
                self.simple_statement(update);
            }
        }
        self.writer().push(")");
    }

    /// Writes a loop whose `continuing` does not fit the head of a `for`.
    fn c_loop(&mut self, inst: Value, body: Block, continuing: Block) {
        let w = self.writer();
        if w.plan.is(inst, Flags::CONTINUED) && !w.module.is_empty(continuing) {
            return self.loop_with_continuing_first(inst, body, continuing);
        }
        self.loop_attributes(inst);
        let head = self.loop_head(body);
        match head.condition {
            Some(condition) => self.condition("while", condition),
            None => _ = self.writer().push("while (true)"),
        }
        let scope = self.writer().open();
        if !self.statements_from(head.rest) {
            self.statements(continuing);
        }
        self.writer().close(scope);
    }

    /// A `continue` would skip the end of the body, so this writes `continuing` at its start, to
    /// run from the second iteration on. The values that it takes from the body outlive the body.
    fn loop_with_continuing_first(&mut self, inst: Value, body: Block, continuing: Block) {
        let module = self.writer().module;
        for value in module.instructions(body) {
            if self.writer().plan.is(value, Flags::CARRIED) && !self.writer().is_inline(value) {
                self.define(value, true);
                self.zero_initializer(module.type_of(value).pointee());
                self.writer().push(";").line();
            }
        }
        self.loop_attributes(inst);
        let w = self.writer();
        let again = w.namer.local(None);
        w.push("for (bool ").ident(again).push(" = false; ; ").ident(again).push(" = true)");
        let scope = w.open();
        w.line().push("if (").ident(again).push(")");
        self.braced(continuing);
        self.statements(body);
        self.writer().close(scope);
    }
}

impl<'m, D: Dialect<'m>> Loops<'m> for D {}
