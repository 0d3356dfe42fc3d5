//! Building control flow.

use crate::{Block, Builder, Builtin, Op, Type, Value};

impl Builder<'_> {
    /// A new block with what `fill` builds, for an instruction to own.
    pub fn block(&mut self, fill: impl FnOnce(&mut Self)) -> Block {
        let block = self.module().new_block();
        let resume = self.before.replace(block.0);
        fill(self);
        self.before.set(resume);
        block
    }

    /// Moves an existing instruction to here.
    pub fn take(&self, inst: Value) {
        let mut module = self.module.borrow_mut();
        if self.before.get() == inst {
            self.before.set(module.next_slot(inst));
        } else {
            module.move_before(inst, self.before.get());
        }
    }

    /// `if condition { accept }`.
    pub fn if_then(&mut self, condition: Value, accept: impl FnOnce(&mut Self)) -> Value {
        self.if_else(condition, accept, |_| {})
    }

    /// `if condition { accept } else { reject }`.
    pub fn if_else(
        &mut self,
        condition: Value,
        accept: impl FnOnce(&mut Self),
        reject: impl FnOnce(&mut Self),
    ) -> Value {
        let (accept, reject) = (self.block(accept), self.block(reject));
        self.push(Op::If { condition, accept, reject }, Type::VOID)
    }

    /// `loop { body continuing { continuing } }`.
    pub fn loop_with(
        &mut self,
        body: impl FnOnce(&mut Self),
        continuing: impl FnOnce(&mut Self),
    ) -> Value {
        let (body, continuing) = (self.block(body), self.block(continuing));
        self.push(Op::Loop { body, continuing }, Type::VOID)
    }

    /// Leaves the loop unless `condition` holds, as the head of a `for` or `while` does.
    pub fn break_unless(&mut self, condition: Value) -> Value {
        self.if_else(condition, |_| {}, |b| _ = b.op(Op::Break))
    }

    /// `for (var i = start; i < end; i += step)`. `body` gets the value of `i`.
    pub fn for_range(
        &mut self,
        start: Value,
        end: Value,
        step: Value,
        body: impl FnOnce(&mut Self, Value),
    ) -> Value {
        let counter = self.var("i", self.type_of(start), Some(start));
        let body = |b: &mut Self| {
            b.break_unless(b.lt(b.load(counter), end));
            body(b, b.load(counter));
        };
        self.loop_with(body, |b| _ = b.store(counter, b.add(b.load(counter), step)))
    }

    /// Builds what `workgroupUniformLoad` does: a barrier, the caller's `load`, and another barrier.
    pub fn between_barriers(&mut self, load: impl FnOnce(&mut Self) -> Value) -> Value {
        self.builtin(Builtin::WorkgroupBarrier, &[]);
        let value = load(self);
        self.builtin(Builtin::WorkgroupBarrier, &[]);
        value
    }

    /// Returns a value, or with `None` nothing.
    pub fn ret(&self, value: impl Into<Option<Value>>) {
        self.push(Op::Return(value.into()), Type::VOID);
    }
}
