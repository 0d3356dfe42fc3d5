//! One argument.

use std::fmt;

use crate::Name;

/// A file of registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
pub enum File {
    Sgpr,
    Vgpr,
}

/// What an argument holds. A pointer is to constant memory, and takes one register or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum ArgType {
    Float,
    Int,
    BytePointer,
    FloatPointer,
    PointerPointer,
    /// To buffer descriptors, of four dwords.
    DescriptorPointer,
    /// To image descriptors, of eight dwords.
    ImagePointer,
}

impl ArgType {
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
    pub file: File,
    /// Its first register. If it is skipped, the one that it would have had.
    pub offset: u32,
    /// In registers.
    pub size: u8,
    pub ty: ArgType,
    /// `None` for a hole.
    pub name: Option<Name>,
    /// It takes no register.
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
