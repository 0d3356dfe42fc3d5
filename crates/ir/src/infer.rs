//! The type of an operation's result. The builder and the verifier share these rules.

use smallvec::SmallVec;

use crate::{Module, Op, Type, Value};

impl Module {
    /// The type that an operation's operands imply.
    ///
    /// `None` if they do not fit it, or if it makes a type of the caller's choice, as `Convert` does.
    pub fn infer(&self, op: Op) -> Option<Type> {
        let ty = |value| self.type_of(value);
        match op {
            Op::Load(pointer) => ty(pointer).is_pointer().then(|| ty(pointer).pointee()),
            Op::Member { base, index } => {
                Some(ty(base).with_pointee(self.types.part(ty(base).pointee(), index)?))
            }
            Op::Index { base, .. } => {
                Some(ty(base).with_pointee(self.types.element(ty(base).pointee())?))
            }
            Op::Swizzle { vector, swizzle } => {
                Some(ty(vector).with_width(swizzle.components().len() as u32))
            }
            Op::Unary { op, value } => op.result(ty(value)),
            Op::Binary { op, left, right } => op.result(ty(left), ty(right)),
            Op::ShortCircuit { .. } => Some(Type::BOOL),
            Op::Builtin { function, args } => {
                self.builtin_result(function, &self.types_of(self.list(args)))
            }
            Op::Call { function, .. } => Some(self[function].result),
            Op::Let(value) | Op::Alias(value) => Some(ty(value)),
            Op::Constant(_)
            | Op::Global(_)
            | Op::Param
            | Op::BlockEnd
            | Op::Override { .. }
            | Op::Var { .. }
            | Op::Construct(_)
            | Op::Splat(_)
            | Op::Convert(_)
            | Op::Bitcast(_) => None,
            Op::Store { .. }
            | Op::Print { .. }
            | Op::Use(_)
            | Op::If { .. }
            | Op::Loop { .. }
            | Op::Switch { .. }
            | Op::Break
            | Op::BreakIf(_)
            | Op::Continue
            | Op::Return(_)
            | Op::Yield(_)
            | Op::Discard
            | Op::Kill => Some(Type::VOID),
        }
    }

    pub(crate) fn types_of(&self, values: &[Value]) -> SmallVec<[Type; 8]> {
        values.iter().map(|&value| self.type_of(value)).collect()
    }
}
