//! `OpSwitch`.
//!
//! - Cases that fall through become one case, in which each part runs if the selector enters there or before.
//! - A branch that leaves both a switch and its loop sets a flag, which is tested after the switch.
//! - Slang and spirv-opt use a switch with only a default as a block to break out of. If it is left only at
//!   its end, its contents take its place.

use chiaro_ir::{Block, Case, Literal, Op as Ir, Scalar, Type, Value};
use rspirv::spirv::Op;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{BlockId, Kind, Outer, Role, last_ones, unstructured};
use crate::binary::{Id, Inst, split};
use crate::reader::Reader;
use crate::refusal::{Result, invalid, require};

/// How deep a function may get before a `break` is left as it is, rather than made an `else`.
const MAX_ELSE_DEPTH: usize = 40;

/// One target of a switch.
struct Arm {
    target: BlockId,
    values: Vec<Value>,
    is_default: bool,
    body: Block,
    falls_to: Option<BlockId>,
}

/// A switch whose arms are being read.
struct Open {
    selector: Value,
    arms: Vec<Arm>,
    /// Whether its arm goes straight to a target that is not a case.
    is_exit: Vec<bool>,
    /// How many of the [`loop_exits`](super::Flow::loop_exits) are from before it.
    earlier_exits: usize,
    is_live: bool,
}

impl Reader<'_> {
    /// Each literal of a switch with its label, and last the default's label.
    pub(super) fn switch_targets(&mut self, inst: Inst) -> Result<Vec<(Option<u64>, Id)>> {
        let ([selector, default], pairs) = split(inst.operands)?;
        let ty = self.value_type(self.outline.type_of(selector)?)?;
        require(ty.is_scalar() && ty.is_integer(), "the selector of a switch is no integer")?;
        let cases =
            pairs.chunks(if self.module.types.size(ty) == 8 { 3 } else { 2 }).map(
                |pair| match *pair {
                    [low, high, label] => Ok((Some(u64::from(high) << 32 | u64::from(low)), label)),
                    [word, label] if self.module.types.size(ty) < 8 => {
                        Ok((Some(word.into()), label))
                    }
                    _ => Err(invalid("a case lacks its label")),
                },
            );
        cases.chain([Ok((None, default))]).collect()
    }

    pub(super) fn switch(&mut self, header: BlockId) -> Result<Option<BlockId>> {
        let (mut open, mut last) = (self.open_switch(header)?, None);
        for at in 0..open.arms.len() {
            last.map(|outer| self.leave(outer));
            let Arm { target, body, .. } = open.arms[at];
            last = Some(self.enter(body)?);
            let next = if open.is_exit[at] { self.jump(target)? } else { Some(target) };
            self.sequence(next)?;
            self.joined_blocks()?;
            open.is_live |= self.flow.is_live;
            open.arms[at].falls_to =
                self.flow.constructs.last_mut().and_then(|it| it.falls_to.take());
        }
        self.close_switch(*open, last.ok_or_else(unstructured)?)
    }

    #[inline(never)]
    fn open_switch(&mut self, header: BlockId) -> Result<Box<Open>> {
        let source = self.source(header);
        let merge =
            source.merge.filter(|it| it.op == Op::SelectionMerge).ok_or_else(unstructured)?;
        let (merge, targets) =
            (self.block_id(merge.first::<1>()?[0])?, self.switch_targets(source.terminator)?);
        let selector = self.value(source.terminator.operands[0])?;
        let (selector, values) = self.narrow_selector(selector, &targets)?;
        let at = self.flow.push(Kind::Switch, merge);

        let (mut arms, mut is_exit, mut known) =
            (Vec::<Arm>::new(), Vec::new(), FxHashMap::default());
        for (value, (_, label)) in values.into_iter().zip(targets) {
            let target = self.block_id(label)?;
            let arm = *known.entry(target).or_insert(arms.len());
            if arm == arms.len() {
                self.set_phis(header, target)?;
                let role = &mut self.flow.blocks[target].role;
                is_exit.push(*role != Role::None);
                if *role == Role::None {
                    *role = Role::Case(at);
                }
                let body = self.module.new_block();
                arms.push(Arm {
                    target,
                    values: Vec::new(),
                    is_default: false,
                    body,
                    falls_to: None,
                });
            }
            arms[arm].values.extend(value);
            arms[arm].is_default |= value.is_none();
        }
        Ok(Box::new(Open {
            selector,
            arms,
            is_exit,
            earlier_exits: self.flow.loop_exits.len(),
            is_live: false,
        }))
    }

    /// The selector and the cases' constants in 32 bits, which is all that the IR switches on.
    fn narrow_selector(
        &mut self,
        selector: Value,
        targets: &[(Option<u64>, Id)],
    ) -> Result<(Value, Vec<Option<Value>>)> {
        let mut seen = FxHashSet::default();
        require(
            targets.iter().all(|target| seen.insert(target.0)),
            "two cases have the same value",
        )?;
        let scalar = self.module.type_of(selector).scalar().unwrap_or(Scalar::U32);
        if scalar.size() < 8 {
            let selector = self.narrow(selector)?;
            let scalar = if scalar.is_signed_integer() { Scalar::I32 } else { Scalar::U32 };
            let constant = |it: &(Option<u64>, Id)| {
                Some(self.module.constant(Literal::from_bits(scalar, it.0?)))
            };
            let values = targets.iter().map(constant).collect();
            return Ok((selector, values));
        }
        // Each case gets a number, and 0 stands for the default.
        let b = self.b();
        let (mut number, mut values) = (b.u32(0), Vec::new());
        for (own, &(bits, _)) in (1..).zip(targets) {
            if let Some(bits) = bits {
                number = b.select(
                    number,
                    b.u32(own),
                    b.eq(selector, b.constant(Literal::from_bits(scalar, bits))),
                );
            }
            values.push(bits.map(|_| b.u32(own)));
        }
        Ok((number, values))
    }

    /// `last` is for the last arm, which has not been left yet.
    #[inline(never)]
    fn close_switch(&mut self, open: Open, last: Outer) -> Result<Option<BlockId>> {
        for (arm, _) in open.arms.iter().zip(&open.is_exit).filter(|(_, is_exit)| !**is_exit) {
            self.flow.blocks[arm.target].role = Role::None;
        }
        let breaks = self.flow.constructs.last().map_or(0, |it| it.breaks);
        let next = self.flow.pop();
        let outer = self.flow.constructs.last().and_then(|it| it.breakable);
        let is_in_switch = outer.is_some_and(|at| self.flow.constructs[at].kind == Kind::Switch);
        self.flow.is_live = open.is_live || breaks > 0;

        if let [Arm { body, .. }] = open.arms[..]
            && breaks > 1
        {
            self.move_breaks_last(body, open.earlier_exits);
        }
        if let [Arm { body, falls_to: None, .. }] = open.arms[..]
            && let own = self.last_breaks(body, open.earlier_exits)
            && own.len() == breaks
        {
            own.into_iter().for_each(|inst| self.module.remove(inst));
            self.leave_open(last);
            while let Some(inst) = self.module.first(body) {
                self.module.move_to_end(inst, self.block);
            }
            if !is_in_switch {
                self.flow.loop_exits.truncate(open.earlier_exits);
            }
            return Ok(next);
        }
        self.leave(last);
        let cases = self.cases(&open)?;
        let cases = self.module.new_cases(&cases);
        let switch = self.b().push(Ir::Switch { selector: open.selector, cases }, Type::VOID);
        if self.flow.loop_exits.len() > open.earlier_exits {
            self.leave_loop_after(switch, open.earlier_exits, is_in_switch);
        }
        Ok(next)
    }

    /// Turns `if c { …; break; } rest` into `if c { …; break; } else { rest }`, as far as that stays shallow.
    fn move_breaks_last(&mut self, body: Block, earlier_exits: usize) {
        let mut pending = vec![body];
        while let Some(block) = pending.pop().filter(|_| self.flow.deepest < MAX_ELSE_DEPTH) {
            let module = &self.module;
            let breaks =
                |arm| module.last(arm).is_some_and(|it| self.is_own_break(it, earlier_exits));
            let found = module.instructions(block).find_map(|inst| match module.op(inst) {
                Ir::If { accept, reject, .. } if breaks(accept) || module.next(inst).is_none() => {
                    Some((inst, accept, reject))
                }
                Ir::If { accept, reject, .. } if breaks(reject) => Some((inst, reject, accept)),
                _ => None,
            });
            let Some((inst, leaving, staying)) = found else { continue };
            self.flow.deepest += usize::from(module.next(inst).is_some());
            while let Some(next) = self.module.next(inst) {
                self.module.move_to_end(next, staying);
            }
            pending.extend([leaving, staying]);
        }
    }

    fn is_own_break(&self, inst: Value, earlier_exits: usize) -> bool {
        self.module.op(inst) == Ir::Break
            && self.flow.loop_exits[earlier_exits..].binary_search(&inst).is_err()
    }

    /// The `Break`s at the end of a block that leave only the switch.
    fn last_breaks(&self, block: Block, earlier_exits: usize) -> Vec<Value> {
        let mut breaks = last_ones(&self.module, block, Ir::Break);
        breaks.retain(|&inst| self.is_own_break(inst, earlier_exits));
        breaks
    }

    fn leave_loop_after(&mut self, switch: Value, earlier_exits: usize, is_in_switch: bool) {
        // Dawn does not zero a variable again in each round of a loop, so this one has a first value.
        let b = self.module.before(switch);
        let flag = b.var("leaves_loop", Type::BOOL, Some(b.bool(false)));
        for exit in self.flow.loop_exits.split_off(earlier_exits) {
            let b = self.module.before(exit);
            b.store(flag, b.bool(true));
        }
        let (mut b, mut exit) = (self.b(), None);
        b.if_then(b.load(flag), |b| exit = Some(b.op(Ir::Break)));
        self.flow.loop_exits.extend(exit.filter(|_| is_in_switch));
        self.flow.is_live = true;
    }

    /// One case for each chain of arms that fall into each other.
    fn cases(&mut self, open: &Open) -> Result<Vec<Case>> {
        let by_target: FxHashMap<_, _> = open.arms.iter().map(|arm| (arm.target, arm)).collect();
        let mut entered = FxHashSet::default();
        if !open.arms.iter().filter_map(|arm| arm.falls_to).all(|target| entered.insert(target)) {
            return Err(invalid("two cases fall through to the same one"));
        }
        let (mut cases, mut count) = (Vec::new(), 0);
        for head in open.arms.iter().filter(|arm| !entered.contains(&arm.target)) {
            let chain =
                std::iter::successors(Some(head), |arm| by_target.get(&arm.falls_to?).copied());
            let chain: Vec<_> = chain.collect();
            count += chain.len();
            let body = self.join_chain(open.selector, &chain);
            self.last_breaks(body, open.earlier_exits)
                .into_iter()
                .for_each(|it| self.module.remove(it));
            let is_default = chain.iter().any(|arm| arm.is_default);
            let values =
                self.module.collect_list(chain.iter().flat_map(|arm| arm.values.iter().copied()));
            cases.push(Case { values, is_default, body });
        }
        require(count == open.arms.len(), "cases fall through in a circle")?;
        // The IR's rules take the end of each guard to be reachable.
        self.flow.is_live |= !entered.is_empty();
        Ok(cases)
    }

    fn join_chain(&mut self, selector: Value, chain: &[&Arm]) -> Block {
        let Some((last, guarded)) = chain.split_last() else { return self.module.new_block() };
        if guarded.is_empty() {
            return last.body;
        }
        let default = chain.iter().position(|arm| arm.is_default).unwrap_or(chain.len());
        let mut b = self.module.at_start(last.body);
        // Before the default, an arm runs for its own values and earlier ones. From there on, it runs
        // for all but those of later arms.
        let (mut conditions, mut so_far) = (vec![None; guarded.len()], None);
        for (at, arm) in guarded.iter().enumerate().take(default) {
            let tests = arm.values.iter().map(|&value| b.eq(selector, value));
            so_far = so_far.into_iter().chain(tests).reduce(|all, test| b.or(all, test));
            conditions[at] = so_far;
        }
        so_far = None;
        for at in (default..guarded.len()).rev() {
            let tests = chain[at + 1].values.iter().map(|&value| b.ne(selector, value));
            so_far = so_far.into_iter().chain(tests).reduce(|all, test| b.and(all, test));
            conditions[at] = so_far;
        }
        for (arm, condition) in guarded.iter().zip(conditions) {
            let (condition, reject) = (condition.unwrap_or(b.bool(true)), b.block(|_| {}));
            b.push(Ir::If { condition, accept: arm.body, reject }, Type::VOID);
        }
        last.body
    }
}
