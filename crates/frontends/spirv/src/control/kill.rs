//! `OpKill`, which ends an invocation.
//!
//! After the IR's `Discard`, an invocation goes on and writes nothing. Only a loop or a subgroup operation
//! can tell the difference. In a shader that has one, the function also returns, and so do its callers.

use chiaro_ir::{Block, Op as Ir, Type};

use super::Kind;
use crate::reader::Reader;
use crate::refusal::Result;

impl Reader<'_> {
    pub(super) fn kill(&mut self) -> Result {
        self.b().op(Ir::Discard);
        // It counts as an exit, so that it does not become the right side of a short circuit.
        self.flow.exits += 1;
        if !self.uses.must_stop_when_killed {
            return Ok(());
        }
        if self.module[self.current_function()?].entry_point.is_none() {
            let (killed, b) = (self.killed()?, self.b());
            b.store(killed, b.bool(true));
        }
        self.return_anything()
    }

    fn killed(&mut self) -> Result<chiaro_ir::Value> {
        if let Some(killed) = self.flow.killed {
            return Ok(killed);
        }
        let name = self.module.names.intern("is_killed");
        let killed = self.private_variable(name, Type::BOOL, None)?;
        Ok(*self.flow.killed.insert(killed))
    }

    /// Follows a call that may kill.
    pub(crate) fn stop_if_killed(&mut self) -> Result {
        if !self.uses.must_stop_when_killed {
            return Ok(());
        }
        // Nothing may return from `continuing`. Its loop does so instead, at the first chance.
        if let Some(outer) =
            self.flow.constructs.iter_mut().rev().find(|it| it.kind == Kind::Continuing)
        {
            outer.is_killed_late = true;
            return Ok(());
        }
        let (killed, accept, reject) =
            (self.killed()?, self.module.new_block(), self.module.new_block());
        self.within(accept, Self::return_anything)?;
        self.flow.is_live = true;
        let b = self.b();
        b.push(Ir::If { condition: b.load(killed), accept, reject }, Type::VOID);
        Ok(())
    }

    /// As [`stop_if_killed`](Self::stop_if_killed), at the start of a block.
    pub(super) fn stop_at_start(&mut self, block: Block) -> Result {
        let test = self.module.new_block();
        self.within(test, Self::stop_if_killed)?;
        while let Some(inst) = self.module.last(test) {
            self.module.at_start(block).take(inst);
        }
        Ok(())
    }
}
