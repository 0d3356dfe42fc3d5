//! What a type holds at any depth.

use crate::Scalar;

bitflags::bitflags! {
    /// Facts about a type and all that is in it. See [`Types::contains`](crate::Types::contains).
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Contents: u32 {
        /// A `bool`.
        const BOOL = 1 << 0;
        /// An `f16`.
        const F16 = 1 << 1;
        /// An abstract number. No valid module has one.
        const ABSTRACT = 1 << 2;
        /// A vector of three components, also as the column of a matrix.
        const VEC3 = 1 << 3;
        /// A [packed `vec3`](crate::TypeKind::PackedVec3).
        const PACKED_VEC3 = 1 << 4;
        /// A matrix of any shape.
        const MATRIX = 1 << 5;
        /// A matrix with two rows, whose columns lie closer than `std140` allows.
        const TWO_ROW_MATRIX = 1 << 6;
        /// An atomic.
        const ATOMIC = 1 << 7;
        /// An array of any length.
        const ARRAY = 1 << 8;
        /// A struct.
        const STRUCT = 1 << 9;
        /// An array or `buffer` whose size is that of its binding.
        const RUNTIME_SIZE = 1 << 10;
        /// An array or `buffer` whose size is an override-expression.
        const OVERRIDE_SIZE = 1 << 11;
        /// An array whose stride is not its element's natural one.
        const EXPLICIT_STRIDE = 1 << 12;
        /// Bytes within the type's size that belong to no scalar.
        const PADDING = 1 << 13;
        /// A texture, sampler or acceleration structure.
        const HANDLE = 1 << 14;
        /// A `texture_external`.
        const EXTERNAL_TEXTURE = 1 << 15;
        /// A storage texture of the format `bgra8unorm`.
        const BGRA_TEXTURE = 1 << 16;
        /// WGSL's untyped `buffer`.
        const BUFFER = 1 << 17;
        /// A size that does not fit 32 bits. No valid module has one.
        const OVERSIZED = 1 << 18;
        /// An `i16` or `u16`.
        const INT16 = 1 << 19;
        /// An `i64` or `u64`, also as an atomic.
        const INT64 = 1 << 20;
        /// An `f64`.
        const F64 = 1 << 21;
        /// An `atomic<f32>`.
        const FLOAT_ATOMIC = 1 << 22;
        /// An `atomic<vec2<u32>>`.
        const ATOMIC_VEC2U = 1 << 23;
        /// A storage texture with `atomic` access or 64-bit texels.
        const ATOMIC_TEXTURE = 1 << 24;
        /// A `binding_array`.
        const BINDING_ARRAY = 1 << 25;
        /// A `ray_query`.
        const RAY_QUERY = 1 << 26;
        /// An `acceleration_structure`.
        const ACCELERATION_STRUCTURE = 1 << 27;
    }
}

impl Contents {
    /// What any type that is made of this scalar holds.
    pub(super) const fn of_scalar(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Bool => Self::BOOL,
            Scalar::F16 => Self::F16,
            Scalar::I16 | Scalar::U16 => Self::INT16,
            Scalar::I64 | Scalar::U64 => Self::INT64,
            Scalar::F64 => Self::F64,
            Scalar::AbstractInt | Scalar::AbstractFloat => Self::ABSTRACT,
            Scalar::I32 | Scalar::U32 | Scalar::F32 => Self::empty(),
        }
    }

    /// This set, with `other` too if `condition` holds.
    pub(super) const fn with(self, other: Self, condition: bool) -> Self {
        if condition { self.union(other) } else { self }
    }
}
