//! Where each instruction stands: the order within blocks.

use crate::{Module, Op, Span, Type, Value};

/// A list of instructions.
// The list is a ring through a slot of the block's own, so that no insertion is a special case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block(pub(crate) Value);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Links {
    previous: Value,
    pub(crate) next: Value,
}

impl Links {
    #[inline]
    pub(crate) fn alone(value: Value) -> Self {
        Self { previous: value, next: value }
    }
}

impl Module {
    /// An empty block, for one instruction or function to own.
    #[inline(never)]
    pub fn new_block(&mut self) -> Block {
        Block(self.push_slot(Op::BlockEnd, Type::VOID, Span::NONE, Links::alone(self.next_value())))
    }

    /// The instruction that a link leads to, unless it leads back to the block's own slot.
    #[inline]
    fn instruction(&self, value: Value) -> Option<Value> {
        (!matches!(self.op(value), Op::BlockEnd)).then_some(value)
    }

    #[inline]
    pub(crate) fn next_slot(&self, value: Value) -> Value {
        self.slots[value.index()].links.next
    }

    #[inline]
    pub fn first(&self, block: Block) -> Option<Value> {
        self.next(block.0)
    }

    #[inline]
    pub fn last(&self, block: Block) -> Option<Value> {
        self.previous(block.0)
    }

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
    #[inline]
    pub fn previous(&self, inst: Value) -> Option<Value> {
        self.instruction(self.slots[inst.index()].links.previous)
    }

    /// Whether the value is an instruction in some block.
    #[inline]
    pub fn is_placed(&self, value: Value) -> bool {
        self.next_slot(value) != value
    }

    /// The block's own instructions, in order.
    #[inline]
    pub fn instructions(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        self.instructions_from(self.next_slot(block.0))
    }

    /// An instruction, and those after it in its block.
    #[inline]
    pub fn instructions_from(&self, inst: Value) -> impl Iterator<Item = Value> + '_ {
        let (slots, mut next) = (&self.slots[..], inst);
        std::iter::from_fn(move || {
            let slot = &slots[next.index()];
            (!matches!(slot.op, Op::BlockEnd))
                .then(|| std::mem::replace(&mut next, slot.links.next))
        })
    }

    /// Adds a new instruction at the end of a block.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn append(&mut self, block: Block, op: Op, ty: Type, span: Span) -> Value {
        self.insert(block.0, op, ty, span)
    }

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
        match self.op(value) {
            Op::Global(global) => self[global].removed = true,
            _ => self.unlink(value),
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
