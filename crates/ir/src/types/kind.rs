//! The kinds of type.

use crate::{Access, AddressSpace, Contents, Scalar, Texture, Type, Value};

/// What a [`Type`] is. [`Types::kind`](crate::Types::kind) looks it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// The type of an instruction or function without a result.
    Void,
    /// A `bool` or a number.
    Scalar(Scalar),
    /// `vecN<T>`.
    Vector {
        /// The type of each component.
        scalar: Scalar,
        /// 2, 3 or 4.
        width: u32,
    },
    /// Three components with the alignment of one. It is only for memory:
    /// [`Op::Convert`](crate::Op::Convert) goes to and from the plain vector.
    PackedVec3(Scalar),
    /// `matCxR<T>`, stored column by column.
    Matrix {
        /// A float.
        scalar: Scalar,
        /// 2, 3 or 4.
        columns: u32,
        /// The width of each column: 2, 3 or 4.
        rows: u32,
    },
    /// `atomic<T>`.
    Atomic(Scalar),
    /// `atomic<vec2<u32>>`: a 64-bit unsigned number with its low half first. It takes only
    /// `atomicStoreMin` and `atomicStoreMax`.
    AtomicVec2u,
    /// `array<E, N>` or `array<E>`.
    Array {
        /// The type of each element.
        element: Type,
        /// How many elements there are.
        length: Length,
        /// The bytes from one element to the next, whether natural or explicit.
        stride: u32,
    },
    /// A struct. [`Types::as_struct`](crate::Types::as_struct) gives the members. Each declaration
    /// is a type of its own.
    Struct,
    /// `ptr<AS, T, AM>`. The IR also uses it for what WGSL calls a reference.
    Pointer {
        /// Where the memory lies.
        space: AddressSpace,
        /// What the memory holds.
        pointee: Type,
        /// What may be done through the pointer.
        access: Access,
    },
    /// `sampler` or `sampler_comparison`.
    Sampler {
        /// Whether it is `sampler_comparison`.
        comparison: bool,
    },
    /// Any texture.
    Texture(Texture),
    /// Untyped memory. The length counts bytes.
    Buffer(Length),
    /// `binding_array<E, N>` or `binding_array<E>`: several resources at one binding. Only a variable
    /// has this type. [`Op::Member`](crate::Op::Member) and [`Op::Index`](crate::Op::Index) pick one
    /// of them, which is the handle itself or a pointer to the buffer.
    BindingArray {
        /// A texture, sampler or acceleration structure, or the struct that each buffer holds.
        element: Type,
        /// How many resources there are. With `Runtime`, only the host knows.
        length: Length,
    },
    /// `ray_query`: the state of one ray's way through a scene. Only a function variable holds one.
    RayQuery {
        /// Whether the vertices of a hit can be read.
        vertex_return: bool,
    },
    /// `acceleration_structure`: a scene that rays are traced through.
    AccelerationStructure {
        /// Whether the vertices of a hit can be read.
        vertex_return: bool,
    },
}

/// How long an array or buffer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    /// Known at compile time.
    Fixed(u32),
    /// As long as fits its binding.
    Runtime,
    /// A value of [`Module::overrides_block`](crate::Module::overrides_block).
    Override(Value),
}

impl Length {
    /// The length, if it is known now.
    pub fn fixed(self) -> Option<u32> {
        if let Self::Fixed(length) = self { Some(length) } else { None }
    }

    pub(super) fn contents(self) -> Contents {
        match self {
            Self::Fixed(_) => Contents::empty(),
            Self::Runtime => Contents::RUNTIME_SIZE,
            Self::Override(_) => Contents::OVERRIDE_SIZE,
        }
    }
}
