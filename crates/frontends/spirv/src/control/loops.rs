//! `OpLoopMerge`.

use chiaro_ir::{Block, Op as Ir, Type, Value};

use super::{BlockId, Kind, Outer, Role, remove_all, unstructured};
use crate::reader::Reader;
use crate::refusal::Result;

/// A `Loop` whose blocks are still to be filled.
#[derive(Clone, Copy)]
struct Open {
    /// The number of its construct.
    at: usize,
    header: BlockId,
    continue_target: BlockId,
    body: Block,
    continuing: Block,
}

impl Reader<'_> {
    pub(super) fn loop_construct(&mut self, header: BlockId) -> Result<Option<BlockId>> {
        let (open, outer) =
            self.open_loop(header).map_err(|it| self.source(header).terminator.blame(it))?;
        let next = self.basic_block(header)?;
        self.sequence(next)?;
        self.joined_blocks()?;
        if let Some(target) = self.open_continuing(open) {
            // The body's scope stays open, as `continuing` may use its values.
            self.entities.open();
            self.sequence(Some(target))?;
            self.joined_blocks()?;
        }
        self.close_loop(open, outer)
    }

    #[inline(never)]
    fn open_loop(&mut self, header: BlockId) -> Result<(Open, Outer)> {
        let inst = self.source(header).merge.ok_or_else(unstructured)?;
        let [merge, continue_target] = inst.first()?;
        let (merge, continue_target) = (self.block_id(merge)?, self.block_id(continue_target)?);
        let is_free = |block: BlockId| self.flow.blocks[block].role == Role::None;
        if ![header, merge, continue_target].into_iter().all(is_free)
            || [header, continue_target].contains(&merge)
        {
            return Err(unstructured());
        }
        let at = self.flow.push(Kind::Loop, merge);
        // A loop that is its own continue target has a body and no more.
        self.flow.blocks[header].role = Role::Header(at);
        self.flow.blocks[continue_target].role = Role::Continue(at);
        self.span = inst.span();
        let [body, continuing] = [(); 2].map(|()| self.module.new_block());
        self.b().push(Ir::Loop { body, continuing }, Type::VOID);
        Ok((Open { at, header, continue_target, body, continuing }, self.enter(body)?))
    }

    /// Goes on from the body, and returns the first block of the continue construct if that can run.
    #[inline(never)]
    fn open_continuing(&mut self, open: Open) -> Option<BlockId> {
        let target = open.continue_target;
        remove_all(&mut self.module, open.body, Ir::Continue);
        self.flow.constructs[open.at].kind = Kind::Continuing;
        self.flow.blocks[target].role = Role::None;
        self.block = open.continuing;
        (target != open.header && self.flow.blocks[target].is_reached).then_some(target)
    }

    /// Reads the branch at the end of a continue construct, if this is one and has a way out.
    #[inline(never)]
    pub(super) fn conditional_back_edge(
        &mut self,
        block: BlockId,
        condition: Value,
        targets: [BlockId; 2],
    ) -> Result<bool> {
        let at = self.flow.constructs.len().wrapping_sub(1);
        let is_done = match targets.map(|target| self.flow.blocks[target].role) {
            roles if roles == [Role::Merge(at), Role::Header(at)] => condition,
            roles if roles == [Role::Header(at), Role::Merge(at)] => self.b().not(condition),
            _ => return Ok(false),
        };
        if self.flow.constructs[at].kind != Kind::Continuing
            || self.flow.constructs[at].is_done.is_some()
        {
            return Err(unstructured());
        }
        // The edge that leaves comes first, as it may read a phi of the header.
        let leaves_first = self.flow.blocks[targets[0]].role == Role::Merge(at);
        let [merge, header] = if leaves_first { targets } else { [targets[1], targets[0]] };
        self.set_phis(block, merge)?;
        self.set_phis(block, header)?;
        self.flow.blocks[merge].is_reached = true;
        // The branch may be in a nested block, and `BreakIf` may not.
        let variable = self.local_variable(Type::BOOL, None);
        self.b().store(variable, is_done);
        self.flow.constructs[at].is_done = Some(variable);
        self.flow.constructs[at].breaks += 1;
        Ok(true)
    }

    #[inline(never)]
    fn close_loop(&mut self, open: Open, outer: Outer) -> Result<Option<BlockId>> {
        let construct = &self.flow.constructs[open.at];
        let (is_done, is_killed_late, breaks) =
            (construct.is_done, construct.is_killed_late, construct.breaks);
        if let Some(variable) = is_done {
            let b = self.b();
            b.op(Ir::BreakIf(b.load(variable)));
        }
        if breaks == 1 && self.flow.constructs[open.at].traverses {
            self.note_finished_rays(open.body);
        }
        self.leave(outer);
        self.flow.blocks[open.header].role = Role::None;
        let next = self.flow.pop();
        if is_killed_late {
            self.stop_at_start(open.body)?;
        }
        self.flow.is_live = breaks > 0;
        if is_killed_late && breaks > 0 {
            self.stop_if_killed()?;
        }
        Ok(next)
    }
}
