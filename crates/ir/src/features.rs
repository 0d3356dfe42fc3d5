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
    /// `Discard` or `Kill`.
    Discard,
    Kill,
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
    /// The types of the pointers through which more than a vector is loaded or stored, while they are few.
    whole_accesses: [Option<Type>; 16],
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
            Self::Kill => 14,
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
            Op::BlockEnd => {}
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
            Op::Kill => {
                self.set(Feature::Discard);
                self.set(Feature::Kill);
            }
            Op::Builtin { function, .. } => {
                self.set(Feature::Builtin(function));
                self.set(Feature::BuiltinClass(function.class()));
                self.record_memory(ty, contents);
            }
            _ => {}
        }
    }

    /// Records a load or store through a pointer of this type.
    #[inline(always)]
    pub(crate) fn record_access(&mut self, pointer: Type) {
        if pointer.pointee().width() == 0 {
            self.record_whole_access(pointer);
        }
    }

    #[inline(never)]
    fn record_whole_access(&mut self, pointer: Type) {
        if let Some(place) =
            self.whole_accesses.iter_mut().find(|it| it.is_none_or(|it| it == pointer))
        {
            *place = Some(pointer);
        }
    }

    /// Whatever went through a pointer of the `old` type now goes through one of the `new`.
    #[inline]
    pub(crate) fn record_retyping(&mut self, old: Type, new: Type) {
        if new.is_pointer()
            && (old.pointee().width() > 0 || self.whole_accesses.contains(&Some(old)))
        {
            self.record_access(new);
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
    /// False only if no matrix, array or struct is loaded or stored whole through a pointer whose type is `wanted`.
    #[inline]
    pub fn may_access_whole(&self, wanted: impl Fn(Type) -> bool) -> bool {
        let known = &self.features.whole_accesses;
        known.iter().map_while(|&pointer| pointer).any(wanted)
            || known[known.len() - 1].is_some()
            || self.may_contain(Feature::Builtin(Builtin::WorkgroupUniformLoad))
    }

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

#[test]
fn whole_accesses_follow_their_pointers() {
    let text = "var %m: ptr<private, mat2x2<f32>>\nvar %v: ptr<private, f32>\nfn $f() {\n  %1: mat2x2<f32> = load %m\n  store %v, 1.0f\n}\n";
    let mut module = Module::parse(text).unwrap();
    let is_in = |module: &Module, space| module.may_access_whole(|ty| ty.space() == Some(space));
    let retype = |module: &mut Module, at, space, pointee: Type| {
        let variable = module[module.globals().nth(at).unwrap()].value;
        module.set_type(variable, pointee.pointer(space, crate::Access::ReadWrite));
    };
    let matrix = Type::matrix(crate::Scalar::F32, 2, 2);
    assert!(is_in(&module, AddressSpace::Private));
    retype(&mut module, 1, AddressSpace::Storage, Type::F32);
    assert!(!is_in(&module, AddressSpace::Storage) && !is_in(&module, AddressSpace::Workgroup));
    retype(&mut module, 0, AddressSpace::Workgroup, matrix);
    retype(&mut module, 1, AddressSpace::Storage, matrix);
    assert!(is_in(&module, AddressSpace::Storage) && is_in(&module, AddressSpace::Workgroup));
}
