//! Scalar types, and sets of them.

use crate::keyword::keywords;

keywords! {
    /// A scalar type. The abstract ones serve const-expressions, and never occur in a valid module.
    ///
    /// The order follows WGSL § Conversion Rank: a value that may convert to several types takes
    /// the first of them. Floats come last.
    Scalar {
        Bool = "bool",
        AbstractInt = "abstract-int",
        I32 = "i32",
        U32 = "u32",
I64 = "i64",
U64 = "u64",
I16 = "i16",
U16 = "u16",
        AbstractFloat = "abstract-float",
        F32 = "f32",
        F16 = "f16",
F64 = "f64",
    }
}

impl Scalar {
    /// Whether this is a floating-point type, abstract or concrete.
    pub const fn is_float(self) -> bool {
        use Scalar::*;
        match self {
            AbstractFloat | F32 | F16 | F64 => true,
            Bool | AbstractInt | I32 | U32 | I64 | U64 | I16 | U16 => false,
        }
    }

    /// Whether this is an integer type, abstract or concrete.
    pub const fn is_integer(self) -> bool {
        use Scalar::*;
        match self {
            AbstractInt | I32 | U32 | I64 | U64 | I16 | U16 => true,
            Bool | AbstractFloat | F32 | F16 | F64 => false,
        }
    }

    /// Whether this is an integer that may be negative.
    pub const fn is_signed_integer(self) -> bool {
        use Scalar::*;
        match self {
            AbstractInt | I32 | I64 | I16 => true,
            Bool | U32 | U64 | U16 | AbstractFloat | F32 | F16 | F64 => false,
        }
    }

    /// Whether this is the type of a literal without a suffix.
    pub const fn is_abstract(self) -> bool {
        matches!(self, Self::AbstractInt | Self::AbstractFloat)
    }

    /// Whether standard WGSL has it. The others come from wgpu's dialect.
    pub const fn is_standard(self) -> bool {
        use Scalar::*;
        match self {
            Bool | AbstractInt | I32 | U32 | AbstractFloat | F32 | F16 => true,
            I64 | U64 | I16 | U16 | F64 => false,
        }
    }

    /// Whether an input or output at a `@location` may have it. A 64-bit scalar takes two of a
    /// location's four components, and any other takes one.
    pub const fn fits_location(self) -> bool {
        use Scalar::*;
        match self {
            I32 | U32 | I64 | U64 | I16 | U16 | F32 | F16 | F64 => true,
            Bool | AbstractInt | AbstractFloat => false,
        }
    }

    /// Whether there is an `atomic` of it.
    pub const fn has_atomic(self) -> bool {
        use Scalar::*;
        match self {
            I32 | U32 | I64 | U64 | F32 => true,
            Bool | AbstractInt | I16 | U16 | AbstractFloat | F16 | F64 => false,
        }
    }

    /// Its bytes in memory, which is also its alignment. An abstract type has the size of the type
    /// that it becomes by default.
    pub const fn size(self) -> u32 {
        use Scalar::*;
        match self {
            I16 | U16 | F16 => 2,
            Bool | I32 | U32 | F32 | AbstractInt | AbstractFloat => 4,
            I64 | U64 | F64 => 8,
        }
    }

    /// The unsigned integer of the same size.
    pub const fn unsigned(self) -> Self {
        match self.size() {
            2 => Self::U16,
            8 => Self::U64,
            _ => Self::U32,
        }
    }

    /// Whether WGSL converts this to `other` automatically (§ Conversion Rank). Every type converts
    /// to itself.
    pub const fn converts_to(self, other: Self) -> bool {
        self.conversions().has(other)
    }

    /// The types that this one converts to automatically.
    pub(crate) const fn conversions(self) -> Scalars {
        match self {
            Self::AbstractInt => Scalars::NUMERIC,
            Self::AbstractFloat => Scalars::FLOAT,
            Self::Bool | Self::I32 | Self::U32 | Self::F32 | Self::F16 => Scalars::of(&[self]),
            Self::I64 | Self::U64 | Self::I16 | Self::U16 | Self::F64 => Scalars::of(&[self]),
        }
    }
}

/// A set of scalars, with one bit for each. `builtins.def` names these sets in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scalars(u32);

const _: () = assert!(Scalar::ALL.len() <= u32::BITS as usize);

impl Scalars {
    /// What a texture's coordinates, levels and the like may be.
    pub(crate) const INT: Self = Self::of(&[Scalar::I32, Scalar::U32]);
    pub(crate) const INTEGER: Self =
        Self::INT.and(&[Scalar::I64, Scalar::U64, Scalar::I16, Scalar::U16]);
    /// What the transcendental functions take. No target has them for `f64`.
    pub(crate) const SHORT_FLOAT: Self =
        Self::of(&[Scalar::AbstractFloat, Scalar::F32, Scalar::F16]);
    pub(crate) const FLOAT: Self = Self::SHORT_FLOAT.and(&[Scalar::F64]);
    pub(crate) const CONCRETE_FLOAT: Self = Self::FLOAT.concrete();
    pub(crate) const SIGNED: Self =
        Self::FLOAT.and(&[Scalar::AbstractInt, Scalar::I32, Scalar::I64, Scalar::I16]);
    pub(crate) const NUMERIC: Self = Self::SIGNED.and(&[Scalar::U32, Scalar::U64, Scalar::U16]);
    pub(crate) const CONCRETE_NUMERIC: Self = Self::NUMERIC.concrete();
    pub(crate) const TEXEL: Self = Self::of(&[Scalar::I32, Scalar::U32, Scalar::F32]);
    pub(crate) const STORED_TEXEL: Self = Self::TEXEL.and(&[Scalar::U64]);
    pub(crate) const SCALAR: Self = Self::of(Scalar::ALL);

    const fn of(scalars: &[Scalar]) -> Self {
        Self(0).and(scalars)
    }

    const fn and(mut self, mut scalars: &[Scalar]) -> Self {
        while let [scalar, rest @ ..] = scalars {
            self.0 |= 1 << *scalar as u32;
            scalars = rest;
        }
        self
    }

    /// The set without its abstract types.
    pub(crate) const fn concrete(self) -> Self {
        Self(self.0 & !Self::of(&[Scalar::AbstractInt, Scalar::AbstractFloat]).0)
    }

    pub(crate) const fn has(self, scalar: Scalar) -> bool {
        self.0 >> scalar as u32 & 1 != 0
    }

    /// The scalars that are in both sets, if there are any.
    pub(crate) fn shared_with(self, other: Self) -> Option<Self> {
        Some(Self(self.0 & other.0)).filter(|shared| shared.0 != 0)
    }

    /// The first in the order of [`Scalar`], which is the one that WGSL prefers.
    pub(crate) fn first(self) -> Option<Scalar> {
        Scalar::ALL.get(self.0.trailing_zeros() as usize).copied()
    }
}
