//! Where each instruction stands: the order within blocks.
//!
//! A block is a doubly linked ring that starts and ends at an [`Op::BlockEnd`] of its own. So every
//! instruction has a neighbour on both sides, and no insertion or removal is a special case.

use crate::{Module, Op, Span, Type, Value};

/// A list of instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block(pub(crate) Value);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Links {
    previous: Value,
    next: Value,
}

impl Links {
    /// The links of a value that stands in no block, or of an empty block.
    pub(crate) fn alone(value: Value) -> Self {
        Self { previous: value, next: value }
    }
}

impl Module {
    /// An empty block, for one instruction or function to own.
    pub fn new_block(&mut self) -> Block {
        Block(self.push_slot(Op::BlockEnd, Type::VOID, Span::NONE, Links::alone(self.next_value())))
    }

    /// The instruction that a link leads to, or `None` at the end of a block.
    #[inline]
    fn instruction(&self, value: Value) -> Option<Value> {
        (!matches!(self.op(value), Op::BlockEnd)).then_some(value)
    }

    /// The next instruction, or the end of the block.
    #[inline]
    pub(crate) fn next_slot(&self, value: Value) -> Value {
        self.slots[value.index()].links.next
    }

    /// A block's first instruction.
    #[inline]
    pub fn first(&self, block: Block) -> Option<Value> {
        self.next(block.0)
    }

    /// A block's last instruction.
    pub fn last(&self, block: Block) -> Option<Value> {
        self.previous(block.0)
    }

    /// Whether a block has no instructions.
    #[inline]
    pub fn is_empty(&self, block: Block) -> bool {
        !self.is_placed(block.0)
    }

    /// The instruction after this one in its block.
    #[inline]
    pub fn next(&self, inst: Value) -> Option<Value> {
        self.instruction(self.next_slot(inst))
    }

    /// The instruction before this one in its block.
    pub fn previous(&self, inst: Value) -> Option<Value> {
        self.instruction(self.slots[inst.index()].links.previous)
    }

    /// Whether the value is an instruction in some block.
    pub fn is_placed(&self, value: Value) -> bool {
        self.next_slot(value) != value
    }

    /// The block's own instructions, in order.
    pub fn instructions(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        self.instructions_from(self.next_slot(block.0))
    }

    /// An instruction, and those after it in its block.
    pub fn instructions_from(&self, inst: Value) -> impl Iterator<Item = Value> + '_ {
        let mut next = inst;
        std::iter::from_fn(move || {
            let inst = self.instruction(next)?;
            next = self.next_slot(inst);
            Some(inst)
        })
    }

    /// Adds a new instruction at the end of a block.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn append(&mut self, block: Block, op: Op, ty: Type, span: Span) -> Value {
        self.insert(block.0, op, ty, span)
    }

    /// Adds a new instruction before `next`.
    #[inline(always)]
    pub(crate) fn insert(&mut self, next: Value, op: Op, ty: Type, span: Span) -> Value {
        let (inst, slots) = (self.next_value(), &mut self.slots[..]);
        let previous = std::mem::replace(&mut slots[next.index()].links.previous, inst);
        slots[previous.index()].links.next = inst;
        self.push_slot(op, ty, span, Links { previous, next })
    }

    /// Puts an instruction before another, taking it from where it was.
    pub fn move_before(&mut self, inst: Value, before: Value) {
        self.unlink(inst);
        self.link(inst, before);
    }

    /// Puts an instruction at the end of a block, taking it from where it was.
    pub fn move_to_end(&mut self, inst: Value, block: Block) {
        self.move_before(inst, block.0);
    }

    /// Takes an instruction out of its block, or a global variable out of the module.
    pub fn remove(&mut self, value: Value) {
        match self.as_global(value) {
            Some(global) => self[global].removed = true,
            None => self.unlink(value),
        }
    }

    fn link(&mut self, inst: Value, next: Value) {
        let previous = std::mem::replace(&mut self.slots[next.index()].links.previous, inst);
        self.slots[previous.index()].links.next = inst;
        self.slots[inst.index()].links = Links { previous, next };
    }

    fn unlink(&mut self, inst: Value) {
        self.history.note_edit();
        let Links { previous, next } =
            std::mem::replace(&mut self.slots[inst.index()].links, Links::alone(inst));
        self.slots[previous.index()].links.next = next;
        self.slots[next.index()].links.previous = previous;
    }
}
