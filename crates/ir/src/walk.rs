//! Going through instructions at every depth.

use smallvec::SmallVec;

use crate::{Block, Function, Module, Op, Value};

impl Module {
    /// The instructions of a block at every depth, each before those in its own blocks.
    pub fn descendants(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        self.descendants_where(block, |_| true)
    }

    /// Those [`descendants`](Self::descendants) whose operation is wanted. The others cost little.
    #[inline]
    pub fn descendants_where(
        &self,
        block: Block,
        wanted: impl Fn(Op) -> bool,
    ) -> impl Iterator<Item = Value> {
        let mut walk = self.walk(block);
        std::iter::from_fn(move || walk.advance(self, &wanted))
    }

    /// Calls `visit` with each of the [`descendants`](Self::descendants), which is quicker than iterating.
    ///
    /// It gets the module too: the optimiser knows that this reference, unlike a captured one, sees no change.
    #[inline(always)]
    pub fn for_each_descendant(&self, block: Block, mut visit: impl FnMut(&Self, Value)) {
        self.descend(block, &mut visit);
    }

    #[inline(never)]
    fn descend(&self, block: Block, visit: &mut impl FnMut(&Self, Value)) {
        let slots = &self.slots[..];
        let (mut end, mut next) = (block.0, self.next_slot(block.0));
        while next != end {
            let (inst, slot) = (next, &slots[next.index()]);
            next = slot.links.next;
            visit(self, inst);
            if slot.op.has_blocks()
                && let Some(rest) = self.descend_into(inst, next == end, visit)
            {
                (end, next) = (rest.0, self.next_slot(rest.0));
            }
        }
    }

    /// The `else` of a block's last instruction is left to the caller, so that a chain takes no stack.
    #[inline(never)]
    fn descend_into(
        &self,
        inst: Value,
        is_last: bool,
        visit: &mut impl FnMut(&Self, Value),
    ) -> Option<Block> {
        let rest = if let Op::If { reject, .. } = self.op(inst)
            && is_last
        {
            Some(reject)
        } else {
            None
        };
        self.for_each_block(inst, |block| {
            if Some(block) != rest && !self.is_empty(block) {
                self.descend(block, visit);
            }
        });
        rest
    }

    /// A walk through one block.
    #[inline]
    pub fn walk(&self, block: Block) -> Walk {
        Walk {
            next: self.next_slot(block.0),
            pending: SmallVec::new(),
            functions: 0..0,
            function: None,
        }
    }

    /// A walk through every function that exists now.
    pub fn walk_all(&self) -> Walk {
        let end = self.overrides_block().0;
        Walk {
            next: end,
            pending: SmallVec::new(),
            functions: 0..self.functions.len() as u32,
            function: None,
        }
    }
}

/// A walk through instructions at every depth, during which the module may be changed.
///
/// Definitions come before their uses. The current instruction may be replaced, moved or removed, and
/// what is built before or after it is not visited. The blocks that it had when it was reached are
/// visited next. Instructions that the walk has not reached must stay where they are.
#[derive(Clone, Debug)]
pub struct Walk {
    next: Value,
    /// Where to go on when the current block ends. The nearest is last.
    pending: SmallVec<[Value; 16]>,
    functions: std::ops::Range<u32>,
    function: Option<Function>,
}

impl Walk {
    /// The next instruction, with any replaced operands mended.
    #[inline]
    pub fn next(&mut self, module: &mut Module) -> Option<Value> {
        self.next_where(module, |_| true)
    }

    /// As [`next`](Self::next), passing quickly over the operations that are not wanted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next_where(
        &mut self,
        module: &mut Module,
        wanted: impl Fn(Op) -> bool,
    ) -> Option<Value> {
        if !module.has_aliases {
            return self.advance(module, wanted);
        }
        loop {
            let inst = self.next_mended(module)?;
            if wanted(module.op(inst)) {
                return Some(inst);
            }
        }
    }

    #[inline(never)]
    fn next_mended(&mut self, module: &mut Module) -> Option<Value> {
        self.advance(module, |_| true).inspect(|&inst| module.mend_operands(inst))
    }

    /// In a walk through all functions, the one that holds the current instruction.
    #[inline]
    pub fn function(&self) -> Option<Function> {
        self.function
    }

    #[inline(always)]
    fn advance(&mut self, module: &Module, wanted: impl Fn(Op) -> bool) -> Option<Value> {
        let mut next = self.next;
        loop {
            let (inst, slot) = (next, &module.slots[next.index()]);
            next = slot.links.next;
            if slot.op.has_blocks() || matches!(slot.op, Op::BlockEnd) {
                self.turn(module, inst)?;
                next = self.next;
                if !slot.op.has_blocks() {
                    continue;
                }
            }
            if wanted(slot.op) {
                self.next = next;
                return Some(inst);
            }
        }
    }

    /// Goes into the blocks of an instruction, or on from the end of a block.
    #[inline(never)]
    fn turn(&mut self, module: &Module, at: Value) -> Option<()> {
        let mut visit_later = |next| {
            // The end of a block only leads to the place under it.
            if !matches!(module.op(next), Op::BlockEnd) {
                self.pending.push(next);
            }
        };
        let blocks = match module.op(at) {
            Op::If { accept: first, reject: second, .. }
            | Op::Loop { body: first, continuing: second } => [first, second],
            Op::ShortCircuit { right, .. } => {
                visit_later(module.next_slot(at));
                self.next = module.next_slot(right.0);
                return Some(());
            }
            Op::Switch { cases, .. } => {
                visit_later(module.next_slot(at));
                for case in module.cases(cases).iter().rev() {
                    visit_later(module.next_slot(case.body.0));
                }
                self.next = module.overrides_block().0;
                return Some(());
            }
            _ => return self.leave_block(module),
        };
        visit_later(module.next_slot(at));
        visit_later(module.next_slot(blocks[1].0));
        self.next = module.next_slot(blocks[0].0);
        Some(())
    }

    fn leave_block(&mut self, module: &Module) -> Option<()> {
        self.next = match self.pending.pop() {
            Some(next) => next,
            None => {
                let function = self
                    .functions
                    .by_ref()
                    .map(Function)
                    .find(|&function| !module[function].removed)?;
                self.function = Some(function);
                module.next_slot(module[function].body.0)
            }
        };
        Some(())
    }
}
