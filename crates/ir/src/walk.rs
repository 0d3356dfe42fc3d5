//! Going through instructions at every depth.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::{Block, Function, Module, Op, Value};

impl Module {
    /// The instructions of a block at every depth, each before those in its own blocks.
    pub fn descendants(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        self.descendants_where(block, |_| true)
    }

    /// Those [`descendants`](Self::descendants) whose operation is `wanted`.
    pub fn descendants_where(
        &self,
        block: Block,
        wanted: impl Fn(Op) -> bool,
    ) -> impl Iterator<Item = Value> {
        let mut walk = self.walk(block);
        std::iter::from_fn(move || walk.advance(self, &wanted))
    }

    /// Calls `visit` with each of the [`descendants`](Self::descendants), and with the module.
    pub fn for_each_descendant(&self, block: Block, mut visit: impl FnMut(&Self, Value)) {
        self.descend(block, &mut visit);
    }

    /// A second way through blocks, beside [`Walk`]. It earns its place: with a `Walk` here, compiling
    /// `bench/real` takes 3% more instructions.
    fn descend(&self, mut block: Block, visit: &mut impl FnMut(&Self, Value)) {
        let mut next = self.next_slot(block.0);
        while next != block.0 {
            let inst = next;
            next = self.next_slot(inst);
            visit(self, inst);
            if self.slots[inst.index()].op.has_blocks()
                && let Some(rest) = self.descend_into(inst, next == block.0, visit)
            {
                (block, next) = (rest, self.next_slot(rest.0));
            }
        }
    }

    /// Visits the blocks of an instruction. If it is an `if` at the end of its block, the `else` is
    /// returned for the caller to go on with, so that a long `else if` chain takes no stack.
    #[inline(never)]
    fn descend_into(
        &self,
        inst: Value,
        is_last: bool,
        visit: &mut impl FnMut(&Self, Value),
    ) -> Option<Block> {
        if is_last && let Op::If { accept, reject, .. } = self.op(inst) {
            self.descend(accept, visit);
            return Some(reject);
        }
        self.for_each_block(inst, |block| self.descend(block, visit));
        None
    }

    /// The instructions of functions that are `wanted`, in the order in which they were made. Some may
    /// lie in a function or block that has been removed.
    ///
    /// It suits a pass that rewrites single instructions. With a [`Walk`] in place of it, the
    /// workarounds for drivers cost 2% more instructions on `bench/real`.
    #[inline]
    pub fn scan(&self, wanted: impl Fn(Op) -> bool) -> SmallVec<[Value; 16]> {
        let mut found = SmallVec::new();
        self.values().for_each(|(value, op)| {
            if wanted(op) && self.is_placed(value) {
                found.push(value);
            }
        });
        if !self.is_empty(self.overrides_block()) {
            let expressions: FxHashSet<_> = self.descendants(self.overrides_block()).collect();
            found.retain(|value| !expressions.contains(value));
        }
        found
    }

    /// A walk through one block.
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
        Walk {
            // At the end of a block, the walk goes on to the first function.
            next: self.overrides_block().0,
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
    /// The functions that are still to be visited.
    functions: std::ops::Range<u32>,
    function: Option<Function>,
}

impl Walk {
    /// The next instruction, with any replaced operands mended.
    pub fn next(&mut self, module: &mut Module) -> Option<Value> {
        self.next_where(module, |_| true)
    }

    /// As [`next`](Self::next), but it skips the instructions whose operation is not `wanted`.
    #[inline]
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

    fn next_mended(&mut self, module: &mut Module) -> Option<Value> {
        self.advance(module, |_| true).inspect(|&inst| module.mend_operands(inst))
    }

    /// In a walk through all functions, the one that holds the current instruction.
    pub fn function(&self) -> Option<Function> {
        self.function
    }

    #[inline(always)]
    fn advance(&mut self, module: &Module, wanted: impl Fn(Op) -> bool) -> Option<Value> {
        let mut next = self.next;
        loop {
            let (inst, op) = (next, &module.slots[next.index()].op);
            if !op.has_blocks() && !matches!(op, Op::BlockEnd) {
                next = module.next_slot(inst);
            } else if op.has_blocks() {
                next = self.enter_blocks(module, inst);
            } else {
                next = self.leave_block(module)?;
                continue;
            }
            if wanted(*op) {
                self.next = next;
                return Some(inst);
            }
        }
    }

    /// Notes the blocks of an instruction and what follows it, and returns where to go first.
    fn enter_blocks(&mut self, module: &Module, inst: Value) -> Value {
        if let Some(after) = module.next(inst) {
            self.pending.push(after);
        }
        let mark = self.pending.len();
        module.for_each_block(inst, |block| {
            if let Some(first) = module.first(block) {
                self.pending.push(first);
            }
        });
        self.pending[mark..].reverse();
        self.pending.pop().unwrap_or(module.next_slot(inst))
    }

    /// Where to go on after the end of a block. `None` if the walk is over.
    fn leave_block(&mut self, module: &Module) -> Option<Value> {
        if let Some(next) = self.pending.pop() {
            return Some(next);
        }
        let mut functions = self.functions.by_ref().map(Function);
        let Some(function) = functions.find(|&function| !module[function].removed) else {
            self.next = module.overrides_block().0;
            return None;
        };
        self.function = Some(function);
        Some(module.next_slot(module[function].body.0))
    }
}
