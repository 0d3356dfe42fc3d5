//! What an instruction does besides making its result.

use crate::{Builtin, BuiltinClass, List, Module, Op, Texture, Value};

/// What an instruction may do, from least to most. The less it does, the more freely it may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Its result depends on its operands alone.
    Pure,
    /// It reads memory that may change, or the values of other invocations.
    Read,
    /// It writes, synchronises or branches.
    Write,
}

impl Module {
    /// What an instruction may do besides making its result. One with blocks counts as a write,
    /// whatever they hold.
    #[inline(always)]
    pub fn effect(&self, inst: Value) -> Effect {
        match self.op(inst) {
            Op::Load(pointer) if self.type_of(pointer).access().can_write() => Effect::Read,
            Op::Builtin { function, args } => self.builtin_effect(function, args),
            Op::Constant(_)
            | Op::Global(_)
            | Op::Param
            | Op::Override { .. }
            | Op::Load(_)
            | Op::Member { .. }
            | Op::Index { .. }
            | Op::Swizzle { .. }
            | Op::Construct(_)
            | Op::Splat(_)
            | Op::Convert(_)
            | Op::Bitcast(_)
            | Op::Unary { .. }
            | Op::Binary { .. }
            | Op::Let(_)
            | Op::Use(_)
            | Op::Alias(_)
            | Op::BlockEnd => Effect::Pure,
            Op::Var { .. }
            | Op::Store { .. }
            | Op::ShortCircuit { .. }
            | Op::Call { .. }
            | Op::If { .. }
            | Op::Loop { .. }
            | Op::Switch { .. }
            | Op::Break
            | Op::BreakIf(_)
            | Op::Continue
            | Op::Return(_)
            | Op::Yield(_)
            | Op::Print { .. }
            | Op::Discard
            | Op::Kill => Effect::Write,
        }
    }

    fn builtin_effect(&self, function: Builtin, args: List) -> Effect {
        let texture = || self.types.as_texture(self.type_of(*self.list(args).first()?));
        match function.class() {
            _ if function.writes_texture() => Effect::Write,
            _ if function == Builtin::TextureLoad && texture().is_some_and(Texture::is_storage) => {
                Effect::Read
            }
            BuiltinClass::Math
            | BuiltinClass::Texture
            | BuiltinClass::Buffer
            | BuiltinClass::Hint => Effect::Pure,
            BuiltinClass::Derivative
            | BuiltinClass::Sample
            | BuiltinClass::Subgroup
            | BuiltinClass::RayHit => Effect::Read,
            BuiltinClass::Atomic
            | BuiltinClass::Barrier
            | BuiltinClass::RayQuery
            | BuiltinClass::Mesh
            | BuiltinClass::Interlock => Effect::Write,
        }
    }
}
