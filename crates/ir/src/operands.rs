//! The operands and blocks of an instruction, whatever its operation.

use crate::{Block, BuiltinClass, List, Module, Op, Value};

macro_rules! one_operand {
    ($value:pat) => {
        Op::Load($value)
            | Op::Member { base: $value, .. }
            | Op::Swizzle { vector: $value, .. }
            | Op::Splat($value)
            | Op::Convert($value)
            | Op::Bitcast($value)
            | Op::Unary { value: $value, .. }
            | Op::ShortCircuit { left: $value, .. }
            | Op::Let($value)
            | Op::Use($value)
            | Op::If { condition: $value, .. }
            | Op::Switch { selector: $value, .. }
            | Op::BreakIf($value)
            | Op::Yield($value)
            | Op::Alias($value)
    };
}

macro_rules! two_operands {
    ($first:pat, $second:pat) => {
        Op::Store { pointer: $first, value: $second }
            | Op::Index { base: $first, index: $second }
            | Op::Binary { left: $first, right: $second, .. }
    };
}

macro_rules! listed_operands {
    ($list:pat) => {
        Op::Construct($list) | Op::Builtin { args: $list, .. } | Op::Call { args: $list, .. }
    };
}

impl Op {
    /// Whether an operand may be a pointer, a texture or a sampler. Only such an operation can name a variable.
    #[inline(always)]
    pub fn may_take_pointer(self) -> bool {
        match self {
            Self::Builtin { function, .. } => function.class() != BuiltinClass::Math,
            Self::Load(_) | Self::Store { .. } | Self::Member { .. } | Self::Index { .. } => true,
            _ => matches!(self, Self::Convert(_) | Self::Use(_) | Self::Call { .. }),
        }
    }

    /// Whether it owns blocks.
    #[inline(always)]
    pub(crate) fn has_blocks(&self) -> bool {
        matches!(
            self,
            Self::If { .. } | Self::Loop { .. } | Self::Switch { .. } | Self::ShortCircuit { .. }
        )
    }

    /// The operands that the record itself holds, and its list of further ones.
    #[inline(always)]
    pub(crate) fn operands(&self) -> ([Option<Value>; 2], Option<List>) {
        let first = match *self {
            Self::Override { default: value, .. }
            | Self::Var { init: value }
            | Self::Return(value) => value,
            one_operand!(value) | two_operands!(value, _) => Some(value),
            _ => None,
        };
        let second = if let two_operands!(_, second) = *self { Some(second) } else { None };
        ([first, second], if let listed_operands!(list) = *self { Some(list) } else { None })
    }

    /// Calls `visit` with each operand that the record itself holds, and returns its list of further ones.
    #[inline(always)]
    pub(crate) fn visit_operands(&mut self, mut visit: impl FnMut(&mut Value)) -> Option<List> {
        match self {
            Self::Override { default: Some(value), .. }
            | Self::Var { init: Some(value) }
            | Self::Return(Some(value))
            | one_operand!(value) => visit(value),
            two_operands!(first, second) => {
                visit(first);
                visit(second);
            }
            listed_operands!(list) => return Some(*list),
            Self::Override { default: None, .. }
            | Self::Var { init: None }
            | Self::Return(None)
            | Self::Constant(_)
            | Self::Global(_)
            | Self::Param
            | Self::BlockEnd
            | Self::Loop { .. }
            | Self::Break
            | Self::Continue
            | Self::Discard
            | Self::Kill => {}
        }
        None
    }
}

impl Module {
    /// Calls `visit` with each operand of an instruction, in order. Those in its blocks are not its own.
    #[inline(always)]
    pub fn for_each_operand(&self, inst: Value, mut visit: impl FnMut(Value)) {
        let (held, list) = self.slots[inst.index()].op.operands();
        if let Some(first) = held[0] {
            visit(first);
            if let Some(second) = held[1] {
                visit(second);
            }
        } else if let Some(list) = list {
            self.list(list).iter().for_each(|&operand| visit(operand));
        }
    }

    /// The first operand of an instruction, which for an access is its pointer.
    #[inline(always)]
    pub fn first_operand(&self, inst: Value) -> Option<Value> {
        let (held, list) = self.slots[inst.index()].op.operands();
        held[0].or_else(|| self.list(list?).first().copied())
    }

    /// Calls `visit` with each block that an instruction owns, in order.
    #[inline]
    pub fn for_each_block(&self, inst: Value, mut visit: impl FnMut(Block)) {
        match self.op(inst) {
            Op::If { accept: first, reject: second, .. }
            | Op::Loop { body: first, continuing: second } => {
                visit(first);
                visit(second);
            }
            Op::ShortCircuit { right, .. } => visit(right),
            Op::Switch { cases, .. } => self.cases(cases).iter().for_each(|case| visit(case.body)),
            _ => {}
        }
    }
}
