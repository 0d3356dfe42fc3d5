//! Texture types.

use crate::keyword::keywords;
use crate::types::Scalars;
use crate::{Access, Scalar};

/// A texture type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    /// Its shape, and whether it is an array.
    pub dimension: Dimension,
    /// What it holds.
    pub class: TextureClass,
}

/// What a texture holds, and how it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureClass {
    /// `texture_2d<T>` and its kin.
    Sampled(Scalar),
    /// `texture_multisampled_2d<T>`.
    Multisampled(Scalar),
    /// `texture_depth_2d` and its kin.
    Depth,
    /// `texture_depth_multisampled_2d`.
    DepthMultisampled,
    /// `texture_storage_2d<F, A>` and its kin.
    Storage {
        /// How a texel is stored.
        format: TexelFormat,
        /// What the shader may do to it.
        access: Access,
    },
    /// `texture_external`: a frame of video.
    External,
}

keywords! {
    /// The shape of a texture.
    Dimension {
        D1 = "1d",
        D2 = "2d",
        D2Array = "2d_array",
        D3 = "3d",
        Cube = "cube",
        CubeArray = "cube_array",
    }
}

keywords! {
    /// The format of a storage texture's texels.
    TexelFormat {
        R8Unorm = "r8unorm",
        R8Snorm = "r8snorm",
        R8Uint = "r8uint",
        R8Sint = "r8sint",
        R16Unorm = "r16unorm",
        R16Snorm = "r16snorm",
        R16Uint = "r16uint",
        R16Sint = "r16sint",
        R16Float = "r16float",
        R32Uint = "r32uint",
        R32Sint = "r32sint",
        R32Float = "r32float",
        Rg8Unorm = "rg8unorm",
        Rg8Snorm = "rg8snorm",
        Rg8Uint = "rg8uint",
        Rg8Sint = "rg8sint",
        Rg16Unorm = "rg16unorm",
        Rg16Snorm = "rg16snorm",
        Rg16Uint = "rg16uint",
        Rg16Sint = "rg16sint",
        Rg16Float = "rg16float",
        Rg32Uint = "rg32uint",
        Rg32Sint = "rg32sint",
        Rg32Float = "rg32float",
        Rgba8Unorm = "rgba8unorm",
        Rgba8Snorm = "rgba8snorm",
        Rgba8Uint = "rgba8uint",
        Rgba8Sint = "rgba8sint",
        Rgba16Unorm = "rgba16unorm",
        Rgba16Snorm = "rgba16snorm",
        Rgba16Uint = "rgba16uint",
        Rgba16Sint = "rgba16sint",
        Rgba16Float = "rgba16float",
        Rgba32Uint = "rgba32uint",
        Rgba32Sint = "rgba32sint",
        Rgba32Float = "rgba32float",
        Bgra8Unorm = "bgra8unorm",
        Rgb10a2Unorm = "rgb10a2unorm",
        Rgb10a2Uint = "rgb10a2uint",
        Rg11b10Ufloat = "rg11b10ufloat",
        R64Uint = "r64uint",
    }
}

impl Texture {
    /// The scalar of the texels as a shader sees them.
    pub fn scalar(self) -> Scalar {
        match self.class {
            TextureClass::Sampled(scalar) | TextureClass::Multisampled(scalar) => scalar,
            TextureClass::Storage { format, .. } => format.scalar(),
            TextureClass::Depth | TextureClass::DepthMultisampled | TextureClass::External => {
                Scalar::F32
            }
        }
    }

    /// Whether it holds depths, with one sample or several.
    pub fn is_depth(self) -> bool {
        matches!(self.class, TextureClass::Depth | TextureClass::DepthMultisampled)
    }

    /// Whether each texel has several samples.
    pub fn is_multisampled(self) -> bool {
        matches!(self.class, TextureClass::Multisampled(_) | TextureClass::DepthMultisampled)
    }

    /// Whether it is a storage texture, with any access.
    pub fn is_storage(self) -> bool {
        matches!(self.class, TextureClass::Storage { .. })
    }

    /// Whether it is a storage texture with `atomic` access.
    pub fn is_atomic(self) -> bool {
        matches!(self.class, TextureClass::Storage { access: Access::Atomic, .. })
    }

    /// Whether it may have more than one mip level.
    pub fn has_levels(self) -> bool {
        matches!(self.class, TextureClass::Sampled(_) | TextureClass::Depth)
    }

    /// Whether WGSL has this type.
    pub fn is_valid(self) -> bool {
        use Dimension::{Cube, CubeArray, D1, D2, D3};
        let dimension_fits = match self.class {
            TextureClass::Sampled(_) => true,
            TextureClass::Depth => !matches!(self.dimension, D1 | D3),
            TextureClass::Storage { .. } => !matches!(self.dimension, Cube | CubeArray),
            TextureClass::Multisampled(_)
            | TextureClass::DepthMultisampled
            | TextureClass::External => self.dimension == D2,
        };
        let texels_fit = if let TextureClass::Storage { format, access } = self.class {
            access != Access::Atomic || format.has_atomics()
        } else {
            Scalars::TEXEL.has(self.scalar())
        };
        dimension_fits && texels_fit
    }
}

impl Dimension {
    /// Whether an access needs an array index.
    pub fn is_arrayed(self) -> bool {
        matches!(self, Self::D2Array | Self::CubeArray)
    }

    /// Whether it is a cube, or an array of cubes.
    pub fn is_cube(self) -> bool {
        matches!(self, Self::Cube | Self::CubeArray)
    }

    /// The components of a coordinate, without the array index.
    pub fn coordinates(self) -> u32 {
        match self {
            Self::D1 => 1,
            Self::D2 | Self::D2Array => 2,
            Self::D3 | Self::Cube | Self::CubeArray => 3,
        }
    }
}

impl TexelFormat {
    /// Whether a texture of this format may have `atomic` access.
    pub fn has_atomics(self) -> bool {
        matches!(self, Self::R32Uint | Self::R32Sint | Self::R64Uint)
    }

    /// The scalar of the channels as a shader sees them.
    pub fn scalar(self) -> Scalar {
        use TexelFormat::*;
        match self {
            R8Uint | R16Uint | R32Uint | Rg8Uint | Rg16Uint | Rg32Uint | Rgba8Uint | Rgba16Uint
            | Rgba32Uint | Rgb10a2Uint => Scalar::U32,
            R8Sint | R16Sint | R32Sint | Rg8Sint | Rg16Sint | Rg32Sint | Rgba8Sint | Rgba16Sint
            | Rgba32Sint => Scalar::I32,
            R8Unorm | R8Snorm | R16Unorm | R16Snorm | R16Float | R32Float | Rg8Unorm | Rg8Snorm
            | Rg16Unorm | Rg16Snorm | Rg16Float | Rg32Float | Rgba8Unorm | Rgba8Snorm
            | Rgba16Unorm | Rgba16Snorm | Rgba16Float | Rgba32Float | Bgra8Unorm | Rgb10a2Unorm
            | Rg11b10Ufloat => Scalar::F32,
            R64Uint => Scalar::U64,
        }
    }
}
