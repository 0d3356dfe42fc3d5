//! The [`Type`] id, and all that it tells without a look at the module.
//!
//! This file alone knows how an id is packed:
//!
//! ```text
//! bits 31-28  a pointer's address space plus one, or 0 if the type is no pointer
//! bits 27-26  a pointer's access
//! bits 25-0   the index of the type, or of a pointer's pointee
//! ```
//!
//! The first indices are the same in every module: void and the samplers, then four widths of each
//! scalar, then nine shapes of matrix for each float.

use crate::{Access, AddressSpace, Scalar};

/// A type. Two types of one module are equal when their ids are.
///
/// Scalars, vectors and matrices have the same id in every module, and a pointer is its pointee's
/// id with more bits, so that none of them is ever looked up. [`Types`](crate::Types) knows the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type(u32);

/// The index of the first scalar or vector.
const VECTORS: u32 = 4;
/// The index of the first matrix.
const MATRICES: u32 = VECTORS + 4 * Scalar::ALL.len() as u32;
/// How many indices are the same in every module.
pub(super) const FIXED: usize = MATRICES as usize + 9 * (Scalar::ALL.len() - FIRST_FLOAT as usize);
const FIRST_FLOAT: Scalar = Scalar::AbstractFloat;
const ACCESS_SHIFT: u32 = 26;
const SPACE_SHIFT: u32 = 28;

// What the packing relies on. A new scalar or address space that does not fit stops the build here.
const _: () = {
    assert!(AddressSpace::ALL.len() < 1 << (u32::BITS - SPACE_SHIFT));
    assert!(Access::ALL.len() <= 1 << (SPACE_SHIFT - ACCESS_SHIFT));
    let mut at = 0;
    while at < Scalar::ALL.len() {
        assert!(Scalar::ALL[at].is_float() == (at >= FIRST_FLOAT as usize), "floats come last");
        at += 1;
    }
};

/// The scalar and sizes of a type. A matrix has columns and rows, and a scalar or vector a width.
#[derive(Clone, Copy)]
struct Shape {
    scalar: Option<Scalar>,
    width: u8,
    columns: u8,
    rows: u8,
}

/// The shape of each fixed type. The last entry is empty, and stands for all other types.
static SHAPES: [Shape; FIXED + 1] = {
    let mut shapes = [Shape { scalar: None, width: 0, columns: 0, rows: 0 }; FIXED + 1];
    let mut id = VECTORS;
    while id < FIXED as u32 {
        let shape = &mut shapes[id as usize];
        if id < MATRICES {
            shape.scalar = Some(Scalar::ALL[(id - VECTORS) as usize / 4]);
            shape.width = (id - VECTORS) as u8 % 4 + 1;
        } else {
            let at = (id - MATRICES) as u8;
            shape.scalar = Some(Scalar::ALL[FIRST_FLOAT as usize + at as usize / 9]);
            (shape.columns, shape.rows) = (at % 9 / 3 + 2, at % 3 + 2);
        }
        id += 1;
    }
    shapes
};

impl Type {
    /// The type of an instruction with no result.
    pub const VOID: Self = Self(0);
    /// `sampler`.
    pub const SAMPLER: Self = Self(1);
    /// `sampler_comparison`.
    pub const COMPARISON_SAMPLER: Self = Self(2);
    /// `bool`.
    pub const BOOL: Self = Self::of(Scalar::Bool);
    /// `i32`.
    pub const I32: Self = Self::of(Scalar::I32);
    /// `u32`.
    pub const U32: Self = Self::of(Scalar::U32);
    /// `f32`.
    pub const F32: Self = Self::of(Scalar::F32);
    /// `f16`.
    pub const F16: Self = Self::of(Scalar::F16);

    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    /// The scalar as a type.
    pub const fn of(scalar: Scalar) -> Self {
        Self::vector(scalar, 1)
    }

    /// A vector of 2 to 4 components, or for a width of 1 the scalar. `VOID` for any other width.
    pub const fn vector(scalar: Scalar, width: u32) -> Self {
        if matches!(width, 1..=4) {
            Self(VECTORS + 4 * scalar as u32 + width - 1)
        } else {
            Self::VOID
        }
    }

    /// A matrix. `VOID` unless the scalar is a float and both sizes are 2 to 4.
    pub const fn matrix(scalar: Scalar, columns: u32, rows: u32) -> Self {
        if !scalar.is_float() || !matches!((columns, rows), (2..=4, 2..=4)) {
            return Self::VOID;
        }
        let first = MATRICES + 9 * (scalar as u32 - FIRST_FLOAT as u32);
        Self(first + 3 * (columns - 2) + (rows - 2))
    }

    /// A pointer to this type.
    #[must_use]
    pub const fn pointer(self, space: AddressSpace, access: Access) -> Self {
        Self(self.pointee().0 | (space as u32 + 1) << SPACE_SHIFT | (access as u32) << ACCESS_SHIFT)
    }

    /// What a pointer points to. Any other type is returned as it is.
    #[must_use]
    pub const fn pointee(self) -> Self {
        Self(self.0 & ((1 << ACCESS_SHIFT) - 1))
    }

    /// This pointer with another pointee. If this is no pointer, the result is `pointee` itself.
    #[must_use]
    pub const fn with_pointee(self, pointee: Self) -> Self {
        Self(self.0 - self.pointee().0 + pointee.pointee().0)
    }

    /// Whether this is a pointer, in any address space.
    pub const fn is_pointer(self) -> bool {
        self.0 >> SPACE_SHIFT != 0
    }

    /// The address space of a pointer.
    #[inline]
    pub fn space(self) -> Option<AddressSpace> {
        let space = (self.0 >> SPACE_SHIFT).checked_sub(1)?;
        AddressSpace::ALL.get(space as usize).copied()
    }

    /// The access of a pointer. Anything else can only be read.
    pub const fn access(self) -> Access {
        match self.0 >> ACCESS_SHIFT & 3 {
            0 => Access::Read,
            1 => Access::Write,
            _ => Access::ReadWrite,
        }
    }

    /// A dense index, below [`Types::count`](crate::Types::count). A pointer has its pointee's.
    pub const fn index(self) -> usize {
        self.pointee().0 as usize
    }

    /// How many arrays, structs and other types without a fixed id its module made before this one.
    /// Generated names use it, so that they stay the same when the IR gains a scalar.
    pub const fn serial(self) -> u32 {
        self.index().saturating_sub(FIXED) as u32
    }

    #[inline]
    const fn shape(self) -> &'static Shape {
        &SHAPES[if self.0 < FIXED as u32 { self.0 as usize } else { FIXED }]
    }

    /// The scalar of a scalar, vector or matrix.
    #[inline]
    pub const fn scalar(self) -> Option<Scalar> {
        self.shape().scalar
    }

    /// 1 for a scalar, 2 to 4 for a vector, and 0 for anything else.
    #[inline]
    pub const fn width(self) -> u32 {
        self.shape().width as u32
    }

    /// Whether this is a single `bool` or number.
    pub const fn is_scalar(self) -> bool {
        self.width() == 1
    }

    /// Whether this is a vector. A packed `vec3` does not count.
    pub const fn is_vector(self) -> bool {
        self.width() > 1
    }

    /// Whether this is a matrix.
    pub const fn is_matrix(self) -> bool {
        self.0 >= MATRICES && self.0 < FIXED as u32
    }

    /// Whether this is a scalar, vector or matrix of floats.
    pub const fn is_float(self) -> bool {
        matches!(self.scalar(), Some(scalar) if scalar.is_float())
    }

    /// Whether this is a scalar or vector of integers.
    pub const fn is_integer(self) -> bool {
        matches!(self.scalar(), Some(scalar) if scalar.is_integer())
    }

    /// The columns and rows of a matrix.
    pub const fn matrix_shape(self) -> Option<(u32, u32)> {
        if !self.is_matrix() {
            return None;
        }
        Some((self.shape().columns as u32, self.shape().rows as u32))
    }

    /// The scalar, vector or matrix of this shape with another scalar. `VOID` if there is none.
    #[must_use]
    pub const fn with_scalar(self, scalar: Scalar) -> Self {
        match self.matrix_shape() {
            Some((columns, rows)) => Self::matrix(scalar, columns, rows),
            None => Self::vector(scalar, self.width()),
        }
    }

    /// The scalar or vector of this scalar with another width. `VOID` if there is none.
    #[must_use]
    pub const fn with_width(self, width: u32) -> Self {
        match self.scalar() {
            Some(scalar) => Self::vector(scalar, width),
            None => Self::VOID,
        }
    }
}
