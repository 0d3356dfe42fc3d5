//! What a module may contain, so that a pass with nothing to do costs nothing.

use crate::{AddressSpace, BinaryOp, Builtin, BuiltinClass, Contents, Module, Op, Type, Types};

/// Something that a module may contain. See [`Module::may_contain`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    Override,
    Index,
    /// An [`Op::Index`] into a value rather than through a pointer.
    ValueIndex,
    Convert,
    Bitcast,
    If,
    Loop,
    Switch,
    ShortCircuit,
    Call,
    Discard,
    PointerParam,
    /// A parameter that is a texture or sampler.
    HandleParam,
    Binary(BinaryOp),
    /// The operator with a result of integers.
    IntegerBinary(BinaryOp),
    Builtin(Builtin),
    BuiltinClass(BuiltinClass),
    /// A pointer or variable in this address space.
    Space(AddressSpace),
    /// A value or variable whose type holds any of these.
    Type(Contents),
    /// A pointer or variable in this address space whose type holds any of these.
    Memory(AddressSpace, Contents),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Features {
    bits: [u64; 4],
    values: Contents,
    memory: [Contents; AddressSpace::ALL.len()],
}

impl Feature {
    #[inline(always)]
    fn bit(self) -> usize {
        match self {
            Self::Override => 0,
            Self::Index => 1,
            Self::ValueIndex => 2,
            Self::Convert => 3,
            Self::Bitcast => 4,
            Self::If => 5,
            Self::Loop => 6,
            Self::Switch => 7,
            Self::ShortCircuit => 8,
            Self::Call => 9,
            Self::Discard => 10,
            Self::PointerParam => 11,
            Self::HandleParam => 12,
            Self::Type(_) | Self::Memory(..) => 13,
            Self::Space(space) => 16 + space as usize,
            Self::Binary(op) => 32 + op as usize,
            Self::IntegerBinary(op) => 48 + op as usize,
            Self::BuiltinClass(class) => 64 + class as usize,
            Self::Builtin(function) => 80 + function as usize,
        }
    }
}

impl Features {
    #[inline(always)]
    fn set(&mut self, feature: Feature) {
        self.bits[feature.bit() / 64] |= 1 << (feature.bit() % 64);
    }

    /// `stored` is `op` in memory, so that `op` itself need not be.
    #[inline(always)]
    pub(crate) fn record(&mut self, op: Op, stored: &Op, ty: Type, types: &Types) {
        let contents = types.contents(ty);
        self.values = self.values | contents;
        match op {
            Op::Load(_) | Op::Store { .. } | Op::Member { .. } | Op::Swizzle { .. } => {}
            Op::Constant(_) | Op::Construct(_) | Op::Splat(_) | Op::Let(_) => {}
            Op::Param if ty == Type::VOID => {}
            Op::Binary { op, .. } => {
                self.set(Feature::Binary(op));
                if ty.is_integer() {
                    self.set(Feature::IntegerBinary(op));
                }
            }
            _ => self.record_rarer(stored, ty, contents),
        }
    }

    #[inline(never)]
    fn record_rarer(&mut self, op: &Op, ty: Type, contents: Contents) {
        match *op {
            Op::Global(_) | Op::Var { .. } => self.record_memory(ty, contents),
            Op::Param if ty.is_pointer() => {
                self.set(Feature::PointerParam);
                self.record_memory(ty, contents);
            }
            Op::Param if contents.intersects(Contents::HANDLE) => self.set(Feature::HandleParam),
            Op::Override { .. } => self.set(Feature::Override),
            Op::Index { .. } => {
                self.set(Feature::Index);
                if !ty.is_pointer() {
                    self.set(Feature::ValueIndex);
                }
            }
            Op::Convert(_) => self.set(Feature::Convert),
            Op::Bitcast(_) => self.set(Feature::Bitcast),
            Op::If { .. } => self.set(Feature::If),
            Op::Loop { .. } => self.set(Feature::Loop),
            Op::Switch { .. } => self.set(Feature::Switch),
            Op::ShortCircuit { .. } => self.set(Feature::ShortCircuit),
            Op::Call { .. } => self.set(Feature::Call),
            Op::Discard => self.set(Feature::Discard),
            Op::Builtin { function, .. } => {
                self.set(Feature::Builtin(function));
                self.set(Feature::BuiltinClass(function.class()));
                self.record_memory(ty, contents);
            }
            _ => {}
        }
    }

    fn record_memory(&mut self, ty: Type, contents: Contents) {
        if let Some(space) = ty.space() {
            self.set(Feature::Space(space));
            self.memory[space as usize] = self.memory[space as usize] | contents;
        }
    }
}

impl Module {
    /// False only if the module surely has no such thing. What a pass has removed may still count.
    #[inline(always)]
    pub fn may_contain(&self, feature: Feature) -> bool {
        match feature {
            Feature::Type(contents) => self.features.values.intersects(contents),
            Feature::Memory(space, contents) => {
                self.features.memory[space as usize].intersects(contents)
            }
            _ => self.features.bits[feature.bit() / 64] >> (feature.bit() % 64) & 1 != 0,
        }
    }
}

#[test]
fn every_builtin_has_a_bit() {
    assert!(Builtin::all().all(|function| !Module::new().may_contain(Feature::Builtin(function))));
}
