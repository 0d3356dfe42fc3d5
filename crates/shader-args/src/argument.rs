//! One argument.

use std::fmt;

use crate::Name;

/// A file of registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
pub enum File {
    /// Scalar registers, which all invocations of a wave share.
    Sgpr,
    /// Vector registers, in which each invocation has a value of its own.
    Vgpr,
}

/// What an argument holds. A pointer is to constant memory, and takes one register or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum ArgType {
    /// A 32-bit float in each register.
    Float,
    /// A 32-bit integer in each register.
    Int,
    /// A pointer to untyped memory, such as a descriptor set.
    BytePointer,
    /// A pointer to 32-bit floats.
    FloatPointer,
    /// A pointer to a table of pointers.
    PointerPointer,
    /// A pointer to buffer descriptors, of four dwords.
    DescriptorPointer,
    /// A pointer to image descriptors, of eight dwords.
    ImagePointer,
}

impl ArgType {
    /// Whether it is an address, and so takes at most two registers.
    pub fn is_pointer(self) -> bool {
        !matches!(self, Self::Float | Self::Int)
    }
}

impl fmt::Display for ArgType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Float => "float",
            Self::Int => "int",
            Self::BytePointer => "byte pointer",
            Self::FloatPointer => "float pointer",
            Self::PointerPointer => "pointer pointer",
            Self::DescriptorPointer => "descriptor pointer",
            Self::ImagePointer => "image pointer",
        })
    }
}

/// An argument, and where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Argument {
    /// Whether it is in scalar or in vector registers.
    pub file: File,
    /// Its first register. If it is skipped, the one that it would have had.
    pub offset: u32,
    /// How many registers it takes.
    pub size: u8,
    /// How the shader reads its bits.
    pub ty: ArgType,
    /// `None` for a hole.
    pub name: Option<Name>,
    /// Whether it only keeps its place in the list, and takes no register.
    pub is_skipped: bool,
}

impl Argument {
    /// Its registers as AMD's assembler writes them: `v2` or `s[4:6]`.
    pub fn registers(&self) -> impl fmt::Display + use<> {
        let (Self { offset, size, .. }, letter) =
            (*self, if self.file == File::Sgpr { 's' } else { 'v' });
        fmt::from_fn(move |f| match size {
            1 => write!(f, "{letter}{offset}"),
            _ => write!(f, "{letter}[{offset}:{}]", offset + u32::from(size) - 1),
        })
    }
}
