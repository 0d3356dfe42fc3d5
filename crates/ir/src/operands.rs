//! The operands and blocks of an instruction, whatever its operation.

use crate::{Block, BuiltinClass, List, Module, Op, Value};

impl Op {
    /// Whether an operand may be a pointer, a texture or a sampler. Only such an operation can name
    /// a variable.
    #[inline]
    pub fn may_take_pointer(self) -> bool {
        if let Self::Builtin { function, .. } = self {
            return function.class() != BuiltinClass::Math;
        }
        matches!(
            self,
            Self::Load(_)
                | Self::Store { .. }
                | Self::Member { .. }
                | Self::Index { .. }
                | Self::Convert(_)
                | Self::Use(_)
                | Self::Call { .. }
        )
    }

    /// Whether it owns blocks.
    pub(crate) fn has_blocks(&self) -> bool {
        matches!(
            self,
            Self::If { .. } | Self::Loop { .. } | Self::Switch { .. } | Self::ShortCircuit { .. }
        )
    }

    /// Calls `visit` with each operand that lies in the `Op` itself. If its operands lie in a list
    /// instead, this returns the list.
    #[inline]
    pub(crate) fn visit_operands(&mut self, mut visit: impl FnMut(&mut Value)) -> Option<List> {
        match self {
            Self::Override { default: Some(value), .. }
            | Self::Var { init: Some(value) }
            | Self::Return(Some(value))
            | Self::Load(value)
            | Self::Member { base: value, .. }
            | Self::Swizzle { vector: value, .. }
            | Self::Splat(value)
            | Self::Convert(value)
            | Self::Bitcast(value)
            | Self::Unary { value, .. }
            | Self::ShortCircuit { left: value, .. }
            | Self::Let(value)
            | Self::Use(value)
            | Self::If { condition: value, .. }
            | Self::Switch { selector: value, .. }
            | Self::BreakIf(value)
            | Self::Yield(value)
            | Self::Alias(value) => visit(value),
            Self::Store { pointer: first, value: second }
            | Self::Index { base: first, index: second }
            | Self::Binary { left: first, right: second, .. } => {
                visit(first);
                visit(second);
            }
            Self::Construct(list)
            | Self::Builtin { args: list, .. }
            | Self::Print { args: list, .. }
            | Self::Call { args: list, .. } => return Some(*list),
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
    /// Calls `visit` with each operand of an instruction, in order. It does not look into the
    /// instruction's blocks.
    #[inline]
    pub fn for_each_operand(&self, inst: Value, mut visit: impl FnMut(Value)) {
        if let Some(list) = self.op(inst).visit_operands(|&mut operand| visit(operand)) {
            self.list(list).iter().for_each(|&operand| visit(operand));
        }
    }

    /// The first operand of an instruction, which for an access is its pointer.
    #[inline(always)]
    pub fn first_operand(&self, inst: Value) -> Option<Value> {
        let mut first = None;
        let list = self.op(inst).visit_operands(|&mut operand| first = first.or(Some(operand)));
        first.or_else(|| self.list(list?).first().copied())
    }

    /// Calls `visit` with each block that an instruction owns, in order.
    pub fn for_each_block(&self, inst: Value, mut visit: impl FnMut(Block)) {
        let op = self.op(inst);
        #[expect(clippy::wildcard_enum_match_arm, reason = "the assertion checks the rest")]
        match op {
            Op::If { accept: first, reject: second, .. }
            | Op::Loop { body: first, continuing: second } => {
                visit(first);
                visit(second);
            }
            Op::ShortCircuit { right, .. } => visit(right),
            Op::Switch { cases, .. } => self.cases(cases).iter().for_each(|case| visit(case.body)),
            _ => debug_assert!(!op.has_blocks()),
        }
    }
}
