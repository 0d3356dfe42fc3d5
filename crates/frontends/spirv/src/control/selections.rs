//! `OpBranchConditional`: `if`, `&&` and `||`.

use chiaro_ir::{BinaryOp, Block, Op as Ir, Type, UnaryOp, Value};
use rspirv::spirv::Op;

use super::{BlockId, Kind, Role};
use crate::reader::Reader;
use crate::refusal::Result;
use crate::values::Entity;

/// An `If` whose blocks are still to be filled.
#[derive(Clone, Copy)]
struct Branching {
    inst: Value,
    /// The target and the IR's block for true, and then for false.
    arms: [(BlockId, Block); 2],
}

impl Reader<'_> {
    pub(super) fn conditional(&mut self, block: BlockId) -> Result<Option<BlockId>> {
        let (condition, targets, merge) = self.decode_conditional(block)?;
        if let Some(merge) = merge {
            return self.selection(block, condition, targets, merge);
        }
        if targets[0] == targets[1] {
            return self.edge(block, targets[0]);
        }
        if self.conditional_back_edge(block, condition, targets)? {
            return Ok(None);
        }
        // With no merge block, one side should be an exit. The other side then needs no block of its own.
        let branching = self.open_if(condition, targets);
        let is_break =
            |side: &usize| matches!(self.flow.blocks[targets[*side]].role, Role::Merge(_));
        let mut exits = [1, 0].into_iter().filter(|&side| self.is_exit(targets[side]));
        let Some(exit) = exits.clone().find(is_break).or(exits.next_back()) else {
            self.flow.is_live = self.arm(block, branching.arms[0], None)?
                | self.arm(block, branching.arms[1], None)?;
            return Ok(None);
        };
        self.arm(block, branching.arms[exit], None)?;
        self.flow.is_live = true;
        self.edge(block, targets[1 - exit])
    }

    #[inline(never)]
    fn decode_conditional(
        &mut self,
        block: BlockId,
    ) -> Result<(Value, [BlockId; 2], Option<BlockId>)> {
        let source = self.source(block);
        let [condition, accept, reject] = source.terminator.first()?;
        let merge = source.merge.filter(|it| it.op == Op::SelectionMerge);
        let merge = merge.map(|it| self.block_id(it.first::<1>()?[0])).transpose()?;
        let merge = merge.filter(|&merge| self.flow.blocks[merge].role == Role::None);
        Ok((
            self.value_as(condition, Type::BOOL)?,
            [self.block_id(accept)?, self.block_id(reject)?],
            merge,
        ))
    }

    #[inline(never)]
    fn open_if(&mut self, condition: Value, targets: [BlockId; 2]) -> Branching {
        let [accept, reject] = [(); 2].map(|()| self.module.new_block());
        let inst = self.b().push(Ir::If { condition, accept, reject }, Type::VOID);
        Branching { inst, arms: [(targets[0], accept), (targets[1], reject)] }
    }

    /// Reads one side, and says whether control can reach its end. The phis of `merge` have been set.
    fn arm(
        &mut self,
        from: BlockId,
        (to, block): (BlockId, Block),
        merge: Option<BlockId>,
    ) -> Result<bool> {
        let outer = self.enter(block)?;
        let next = if Some(to) == merge { self.jump(to)? } else { self.edge(from, to)? };
        self.sequence(next)?;
        Ok(self.leave(outer))
    }

    fn selection(
        &mut self,
        block: BlockId,
        condition: Value,
        targets: [BlockId; 2],
        merge: BlockId,
    ) -> Result<Option<BlockId>> {
        self.flow.push(Kind::If, merge);
        if targets[0] == targets[1] {
            let next = self.edge(block, targets[0])?;
            self.sequence(next)?;
            self.joined_blocks()?;
            return Ok(self.flow.pop());
        }
        if targets.contains(&merge) {
            self.set_phis(block, merge)?;
        }
        let (branching, exits) = (self.open_if(condition, targets), self.flow.exits);
        let is_live = self.arm(block, branching.arms[0], Some(merge))?;
        self.flow.is_live = self.arm(block, branching.arms[1], Some(merge))? || is_live;
        self.joined_blocks()?;
        if exits == self.flow.exits && self.module.last(self.block) == Some(branching.inst) {
            self.short_circuit(block, branching, merge)?;
        }
        Ok(self.flow.pop())
    }

    /// Turns `result = left; if left { …; result = right; }` back into `left && right`, and likewise for `||`.
    #[inline(never)]
    fn short_circuit(&mut self, header: BlockId, branching: Branching, merge: BlockId) -> Result {
        let (module, phis) = (&self.module, self.source(merge).phis.clone());
        let Ir::If { condition, .. } = module.op(branching.inst) else { return Ok(()) };
        let runs_if_true = branching.arms[1].0 == merge;
        let right = branching.arms[usize::from(!runs_if_true)].1;
        if phis.len() != 1
            || self.flow.blocks[merge].sources != 2
            || self.only_copy((header, merge)).is_none()
        {
            return Ok(());
        }
        let phi = self.outline.phis[phis.start].operands[1];
        let Entity::Held(variable) = self.entity(phi)? else { return Ok(()) };
        let stored = |inst: Option<Value>| match module.op(inst?) {
            Ir::Store { pointer, value } if pointer == variable => Some((inst?, value)),
            _ => None,
        };
        let (Some((first, skipped)), Some((second, result))) =
            (stored(module.previous(branching.inst)), stored(module.last(right)))
        else {
            return Ok(());
        };
        // What the result is if the right side is skipped.
        let is_negation = module.op(condition) == Ir::Unary { op: UnaryOp::Not, value: skipped };
        let default = match module.literal(skipped) {
            _ if module.type_of(skipped) != Type::BOOL => return Ok(()),
            _ if skipped == condition => !runs_if_true,
            _ if is_negation => runs_if_true,
            Some(_) => !module.is_zero(skipped),
            None => return Ok(()),
        };
        let left = match default == runs_if_true {
            true if is_negation => skipped,
            true => self.module.before(branching.inst).not(condition),
            false => condition,
        };
        let op = if default { BinaryOp::Or } else { BinaryOp::And };
        self.module.remove(first);
        self.module.set_op(second, Ir::Yield(result));
        self.module.set_op(branching.inst, Ir::ShortCircuit { op, left, right });
        self.module.set_type(branching.inst, Type::BOOL);
        self.define(phi, branching.inst)
    }
}
