//! The [`Type`] id, and all that it tells without a table.

use crate::keyword::keywords;

keywords! {
    /// A scalar type. The abstract ones serve const-expressions, and never occur in a valid module.
    // The order is that of WGSL's conversion ranks: of the types that a value may take, it takes the first.
    Scalar {
        Bool = "bool",
        AbstractInt = "abstract-int",
        I32 = "i32",
        U32 = "u32",
        AbstractFloat = "abstract-float",
        F32 = "f32",
        F16 = "f16",
    }
}

keywords! {
    /// Where a variable lives.
    AddressSpace {
        Function = "function",
        Private = "private",
        Workgroup = "workgroup",
        Uniform = "uniform",
        Storage = "storage",
        Immediate = "immediate",
        PixelLocal = "pixel_local",
        /// A stage input, once it is no longer a parameter of the entry point.
        Input = "input",
        /// A stage output, once it is no longer the entry point's result.
        Output = "output",
    }
}

keywords! {
    /// What may be done to memory or to a storage texture.
    Access {
        Read = "read",
        Write = "write",
        ReadWrite = "read_write",
    }
}

impl Scalar {
    #[inline]
    pub const fn is_float(self) -> bool {
        matches!(self, Self::AbstractFloat | Self::F32 | Self::F16)
    }

    #[inline]
    pub const fn is_integer(self) -> bool {
        matches!(self, Self::AbstractInt | Self::I32 | Self::U32)
    }

    /// Whether this is an integer that may be negative.
    pub const fn is_signed_integer(self) -> bool {
        match self {
            Self::AbstractInt | Self::I32 => true,
            Self::Bool | Self::U32 | Self::AbstractFloat | Self::F32 | Self::F16 => false,
        }
    }

    #[inline]
    pub const fn is_abstract(self) -> bool {
        matches!(self, Self::AbstractInt | Self::AbstractFloat)
    }

    /// Its bytes in memory, which is also its alignment.
    #[inline]
    pub const fn size(self) -> u32 {
        if matches!(self, Self::F16) { 2 } else { 4 }
    }

    /// Whether WGSL converts this to `other` unasked (§ Conversion Rank). True of a type and itself.
    #[inline]
    pub const fn converts_to(self, other: Self) -> bool {
        self.conversions() & other.bit() != 0
    }

    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }

    #[inline]
    pub(crate) const fn conversions(self) -> u8 {
        // An abstract type converts to every type after it.
        if self.is_abstract() { 0x80 - self.bit() } else { self.bit() }
    }
}

impl AddressSpace {
    /// Whether the host sees this memory, so that its layout is fixed.
    #[inline]
    pub const fn is_host_shared(self) -> bool {
        matches!(self, Self::Uniform | Self::Storage | Self::Immediate)
    }

    /// The access of a variable that names none.
    #[inline]
    pub const fn default_access(self) -> Access {
        if self.is_host_shared() || matches!(self, Self::Input) {
            Access::Read
        } else {
            Access::ReadWrite
        }
    }
}

impl Access {
    #[inline]
    pub const fn can_read(self) -> bool {
        !matches!(self, Self::Write)
    }

    #[inline]
    pub const fn can_write(self) -> bool {
        !matches!(self, Self::Read)
    }
}

/// A type. Two types of one module are equal when their ids are.
///
/// Scalars, vectors and matrices have the same id in every module, and a pointer is its pointee's
/// id with more bits, so that none of them is ever looked up. [`Types`](crate::Types) knows the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type(u32);

const VECTORS: u32 = 4;
const MATRICES: u32 = VECTORS + 4 * Scalar::ALL.len() as u32;
pub(super) const FIXED: usize = MATRICES as usize + 3 * 9;
const ACCESS_SHIFT: u32 = 26;
const SPACE_SHIFT: u32 = 28;

/// What an id says of a scalar, vector or matrix. A scalar or vector has no columns.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Shape {
    scalar: Option<Scalar>,
    width: u8,
    columns: u8,
    rows: u8,
}

/// For each fixed id, and last for every other. A table takes no branch.
static SHAPES: [Shape; FIXED + 1] = {
    let mut shapes = [Shape { scalar: None, width: 0, columns: 0, rows: 0 }; FIXED + 1];
    let mut id = VECTORS;
    while id < FIXED as u32 {
        let shape = &mut shapes[id as usize];
        if id < MATRICES {
            shape.scalar = Some(Scalar::ALL[(id - VECTORS) as usize / 4]);
            shape.width = id as u8 % 4 + 1;
        } else {
            let at = (id - MATRICES) as u8;
            shape.scalar = Some(Scalar::ALL[Scalar::AbstractFloat as usize + at as usize / 9]);
            (shape.columns, shape.rows) = (at % 9 / 3 + 2, at % 3 + 2);
        }
        id += 1;
    }
    shapes
};

impl Type {
    /// The type of an instruction with no result.
    pub const VOID: Self = Self(0);
    pub const SAMPLER: Self = Self(1);
    pub const COMPARISON_SAMPLER: Self = Self(2);
    pub const BOOL: Self = Self::of(Scalar::Bool);
    pub const I32: Self = Self::of(Scalar::I32);
    pub const U32: Self = Self::of(Scalar::U32);
    pub const F32: Self = Self::of(Scalar::F32);
    pub const F16: Self = Self::of(Scalar::F16);

    #[inline]
    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    /// The scalar as a type.
    #[inline]
    pub const fn of(scalar: Scalar) -> Self {
        Self::vector(scalar, 1)
    }

    /// A vector of 2 to 4 components, or for a width of 1 the scalar. `VOID` for any other width.
    #[inline]
    pub const fn vector(scalar: Scalar, width: u32) -> Self {
        if matches!(width, 1..=4) {
            Self(VECTORS + 4 * scalar as u32 + width - 1)
        } else {
            Self::VOID
        }
    }

    /// A matrix. `VOID` unless the scalar is a float and both sizes are 2 to 4.
    #[inline]
    pub const fn matrix(scalar: Scalar, columns: u32, rows: u32) -> Self {
        if !scalar.is_float() || !matches!((columns, rows), (2..=4, 2..=4)) {
            return Self::VOID;
        }
        Self(
            MATRICES
                + 9 * (scalar as u32 - Scalar::AbstractFloat as u32)
                + 3 * (columns - 2)
                + rows
                - 2,
        )
    }

    /// A pointer to this type.
    #[inline]
    #[must_use]
    pub const fn pointer(self, space: AddressSpace, access: Access) -> Self {
        Self(self.pointee().0 | (space as u32 + 1) << SPACE_SHIFT | (access as u32) << ACCESS_SHIFT)
    }

    /// What a pointer points to. Any other type is returned as it is.
    #[inline]
    #[must_use]
    pub const fn pointee(self) -> Self {
        Self(self.0 & ((1 << ACCESS_SHIFT) - 1))
    }

    /// `pointee`, behind the same kind of pointer as this type, or bare if this is no pointer.
    #[inline]
    #[must_use]
    pub const fn with_pointee(self, pointee: Self) -> Self {
        Self(self.0 - self.pointee().0 + pointee.pointee().0)
    }

    #[inline]
    pub const fn is_pointer(self) -> bool {
        self.0 >> SPACE_SHIFT != 0
    }

    /// The address space of a pointer.
    #[inline]
    pub fn space(self) -> Option<AddressSpace> {
        static SPACES: [Option<AddressSpace>; 16] = {
            let (mut spaces, mut at) = ([None; 16], 0);
            while at < AddressSpace::ALL.len() {
                spaces[at + 1] = Some(AddressSpace::ALL[at]);
                at += 1;
            }
            spaces
        };
        SPACES[(self.0 >> SPACE_SHIFT) as usize]
    }

    /// The access of a pointer. Anything else can only be read.
    #[inline]
    pub const fn access(self) -> Access {
        match self.0 >> ACCESS_SHIFT & 3 {
            0 => Access::Read,
            1 => Access::Write,
            _ => Access::ReadWrite,
        }
    }

    /// A dense index, below [`Types::count`](crate::Types::count). A pointer has its pointee's.
    #[inline]
    pub const fn index(self) -> usize {
        self.pointee().0 as usize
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

    #[inline]
    pub const fn is_scalar(self) -> bool {
        self.width() == 1
    }

    #[inline]
    pub const fn is_vector(self) -> bool {
        self.width() > 1
    }

    #[inline]
    pub const fn is_matrix(self) -> bool {
        self.0 >= MATRICES && self.0 < FIXED as u32
    }

    /// Whether this is a scalar, vector or matrix of floats.
    #[inline]
    pub const fn is_float(self) -> bool {
        // Their vectors come last, and all matrices after them.
        self.0 >= Self::of(Scalar::AbstractFloat).0 && self.0 < FIXED as u32
    }

    /// Whether this is a scalar or vector of integers.
    #[inline]
    pub const fn is_integer(self) -> bool {
        self.0 >= Self::of(Scalar::AbstractInt).0 && self.0 < Self::of(Scalar::AbstractFloat).0
    }

    /// The columns and rows of a matrix.
    #[inline]
    pub const fn matrix_shape(self) -> Option<(u32, u32)> {
        if !self.is_matrix() {
            return None;
        }
        Some((self.shape().columns as u32, self.shape().rows as u32))
    }

    /// The scalar, vector or matrix of this shape with another scalar. `VOID` if there is none.
    #[inline]
    #[must_use]
    pub const fn with_scalar(self, scalar: Scalar) -> Self {
        match self.matrix_shape() {
            Some((columns, rows)) => Self::matrix(scalar, columns, rows),
            None => Self::vector(scalar, self.width()),
        }
    }

    /// The scalar or vector of this scalar with another width. `VOID` if there is none.
    #[inline]
    #[must_use]
    pub const fn with_width(self, width: u32) -> Self {
        match self.scalar() {
            Some(scalar) => Self::vector(scalar, width),
            None => Self::VOID,
        }
    }
}
