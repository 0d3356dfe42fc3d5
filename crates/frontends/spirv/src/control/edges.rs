//! Branches, and the phis that they feed.
//!
//! Each phi is a variable. An edge stores to it, and each use loads from it. Nothing else writes to it,
//! so it holds the phi's value until its block is entered again.

use chiaro_ir::{Op as Ir, Type, Value};
use rspirv::spirv::Op;
use smallvec::SmallVec;

use super::{BlockId, Join, Kind, Role, unstructured};
use crate::binary::{Id, Inst, split};
use crate::reader::Reader;
use crate::refusal::{Result, invalid};
use crate::values::Entity;

/// The most blocks in one construct that wait for further paths to reach them.
const MAX_JOINS: usize = 64;

/// What one edge gives to one phi.
#[derive(Clone, Copy)]
pub(super) struct Copy {
    edge: (BlockId, BlockId),
    variable: Value,
    value: Id,
}

impl Reader<'_> {
    /// Counts the edges into each block that can run, and makes the variables of the phis.
    pub(super) fn find_edges(&mut self) -> Result {
        self.flow.copies.clear();
        let mut pending = SmallVec::<[BlockId; 16]>::from_elem(0, 1);
        while let Some(block) = pending.pop() {
            let source = self.source(block);
            self.count_edges(block, &mut pending)
                .map_err(|error| source.terminator.blame(error))?;
            for &phi in &self.outline.phis[source.phis.clone()] {
                self.declare_phi(block, phi).map_err(|error| phi.blame(error))?;
            }
        }
        self.flow.copies.sort_by_key(|copy| copy.edge);
        Ok(())
    }

    /// A block goes to `pending` when the first edge leads to it.
    fn count_edges(&mut self, block: BlockId, pending: &mut SmallVec<[BlockId; 16]>) -> Result {
        let inst = self.source(block).terminator;
        let mut labels = SmallVec::<[Id; 4]>::new();
        match inst.op {
            Op::Branch => labels.extend(inst.first::<1>()?),
            Op::BranchConditional => labels.extend_from_slice(&inst.first::<3>()?[1..]),
            Op::Switch => {
                labels.extend(self.switch_targets(inst)?.into_iter().map(|(_, label)| label));
                labels.sort_unstable();
            }
            _ => {}
        }
        labels.dedup();
        for &label in &labels {
            let target = self.block_id(label)?;
            if self.source(target).is_loop_header() && target <= block {
                self.flow.blocks[target].is_tested_last |= labels.len() > 1;
            } else {
                self.flow.blocks[target].sources += 1;
                pending.extend((self.flow.blocks[target].sources == 1).then_some(target));
            }
        }
        Ok(())
    }

    fn declare_phi(&mut self, block: BlockId, phi: Inst) -> Result {
        let ([ty, id], pairs) = split(phi.operands)?;
        self.span = phi.span();
        let (ty, name) = (self.data_type(ty)?, self.name(id));
        let variable = self.local_variable(ty, name);
        for &[value, label] in pairs.as_chunks().0 {
            let from = self.outline.number(label, Op::Label)?.wrapping_sub(self.flow.first_block);
            self.flow.copies.push(Copy { edge: (from, block), variable, value });
        }
        self.set(id, Entity::Held(variable))
    }

    /// A `break if` stores to the phis of the header even as it leaves the loop, so those are loaded first.
    pub(super) fn enter_phis(&mut self, block: BlockId) -> Result {
        if self.flow.blocks[block].is_tested_last {
            for phi in &self.outline.phis[self.source(block).phis.clone()] {
                let value = self.value(phi.operands[1])?;
                self.set(phi.operands[1], Entity::Value(value))?;
            }
        }
        Ok(())
    }

    pub(super) fn copies(&self, edge: (BlockId, BlockId)) -> std::ops::Range<usize> {
        let copies = &self.flow.copies;
        copies.partition_point(|it| it.edge < edge)..copies.partition_point(|it| it.edge <= edge)
    }

    /// The variable and the value of an edge's only copy.
    pub(super) fn only_copy(&self, edge: (BlockId, BlockId)) -> Option<(Value, Id)> {
        let [copy] = self.flow.copies[self.copies(edge)] else { return None };
        Some((copy.variable, copy.value))
    }

    /// Stores to the phis of a block. On a forward edge, that does no harm if the edge is then not taken.
    #[inline(never)]
    pub(super) fn set_phis(&mut self, from: BlockId, to: BlockId) -> Result {
        if self.source(to).phis.is_empty() {
            return Ok(());
        }
        // The phis all change at once, so one that another takes its value from is loaded before any store.
        let mut early = SmallVec::<[Option<Value>; 8]>::new();
        let phis = &self.outline.phis[self.source(to).phis.clone()];
        for at in self.copies((from, to)) {
            let source = self.flow.copies[at].value;
            let definition = self.outline.definition(source)?;
            let is_sibling = definition.op == Op::Phi
                && (phis[0].at..=phis[phis.len() - 1].at).contains(&definition.at);
            let is_same = matches!(self.entity(source)?, Entity::Held(it) if it == self.flow.copies[at].variable);
            early.push((is_sibling && !is_same).then(|| self.value(source)).transpose()?);
        }
        for (at, early) in self.copies((from, to)).zip(early) {
            let Copy { variable, value, .. } = self.flow.copies[at];
            let is_needless = matches!(self.entity(value)?, Entity::Held(it) if it == variable)
                || self.outline.definition(value)?.op == Op::Undef;
            if !is_needless {
                let value = early.map_or_else(|| self.value(value), Ok)?;
                let value = self.cast(value, self.module.type_of(variable).pointee())?;
                self.b().store(variable, value);
            }
        }
        Ok(())
    }

    /// Takes an edge. The result is its target, if that is to be read right here.
    pub(super) fn edge(&mut self, from: BlockId, to: BlockId) -> Result<Option<BlockId>> {
        self.set_phis(from, to)?;
        self.jump(to)
    }

    /// Whether a branch to a block becomes a `Break` or a `Continue`.
    pub(super) fn is_exit(&self, block: BlockId) -> bool {
        match self.flow.blocks[block].role {
            Role::Merge(at) => self.flow.constructs[at].kind != Kind::If,
            Role::Continue(_) => true,
            Role::None | Role::Header(_) | Role::Case(_) => false,
        }
    }

    /// As [`edge`](Self::edge), once the phis have their values.
    #[inline(never)]
    pub(super) fn jump(&mut self, to: BlockId) -> Result<Option<BlockId>> {
        let state = &mut self.flow.blocks[to];
        state.is_reached = true;
        let (role, has_one_source) = (state.role, state.sources <= 1);
        let count = self.flow.constructs.len();
        let Some(inner) = self.flow.constructs.last_mut() else {
            return if has_one_source { Ok(Some(to)) } else { Err(unstructured()) };
        };
        let (breakable, innermost_loop) = (inner.breakable, inner.innermost_loop);
        // These exits are built as nothing, so nothing may stand between here and the construct's end.
        let is_inner = |at| at + 1 == count;
        match role {
            Role::None if has_one_source => return Ok(Some(to)),
            Role::None => self.join(to)?,
            Role::Merge(at) if is_inner(at) && inner.kind == Kind::If => {}
            Role::Header(at) if is_inner(at) && inner.kind == Kind::Continuing => {}
            Role::Case(at) if is_inner(at) && inner.falls_to.is_none_or(|known| known == to) => {
                inner.falls_to = Some(to);
            }
            Role::Continue(at) if innermost_loop == Some(at) => _ = self.exit(Ir::Continue),
            Role::Merge(at) if self.flow.constructs[at].kind == Kind::Continuing => {
                return Err(invalid("a loop is left from the middle of its continue construct"));
            }
            Role::Merge(at) if breakable == Some(at) => {
                self.flow.constructs[at].breaks += 1;
                self.exit(Ir::Break);
            }
            Role::Merge(at) if innermost_loop == Some(at) => {
                self.flow.constructs[at].breaks += 1;
                let exit = self.exit(Ir::Break);
                self.flow.loop_exits.push(exit);
            }
            _ => return Err(unstructured()),
        }
        Ok(None)
    }

    fn join(&mut self, block: BlockId) -> Result {
        let at = self.flow.constructs.len() - 1;
        let joins = &self.flow.constructs[at].joins;
        let position = joins.iter().position(|join| join.block == block).unwrap_or(joins.len());
        if position == MAX_JOINS {
            return Err(unstructured());
        }
        if position == joins.len() {
            let name = self.module.names.intern("joins");
            let flag = self.local_variable(Type::BOOL, Some(name));
            self.flow.constructs[at].joins.push(Join { block, flag, arrivals: 0 });
        }
        let join = &mut self.flow.constructs[at].joins[position];
        join.arrivals += 1;
        let (flag, b) = (join.flag, self.b());
        b.store(flag, b.bool(true));
        Ok(())
    }

    /// Reads the blocks at which the paths through the innermost construct have met.
    pub(super) fn joined_blocks(&mut self) -> Result {
        while let Some((block, body)) = self.open_join() {
            let (was_live, outer) = (self.flow.is_live, self.enter(body)?);
            self.sequence(Some(block))?;
            self.leave(outer);
            self.flow.is_live = was_live;
        }
        Ok(())
    }

    #[inline(never)]
    fn open_join(&mut self) -> Option<(BlockId, chiaro_ir::Block)> {
        let (joins, blocks) = (&mut self.flow.constructs.last_mut()?.joins, &self.flow.blocks);
        // One that all its paths have reached comes first.
        let rank =
            |at: &usize| (joins[*at].arrivals < blocks[joins[*at].block].sources, joins[*at].block);
        let Join { block, flag, .. } = joins.swap_remove((0..joins.len()).min_by_key(rank)?);
        let mut b = self.b();
        let accept = b.block(|b| _ = b.store(flag, b.bool(false)));
        let reject = b.block(|_| {});
        b.push(Ir::If { condition: b.load(flag), accept, reject }, Type::VOID);
        Some((block, accept))
    }
}
