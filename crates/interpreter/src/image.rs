//! Textures and samplers, as the host gives them.

use chiaro_ir::{Dimension, TexelFormat};

use crate::texel::Codec;

/// A texture's memory. A depth texture is `r32float` or `r16unorm`.
///
/// A storage texture is read and written in the format that the shader declares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// How a texel is encoded.
    pub format: TexelFormat,
    /// Width, height, and depth or layers. A cube has six layers: +x, -x, +y, -y, +z, -z.
    pub size: [u32; 3],
    /// Samples in each texel. They lie side by side.
    pub samples: u32,
    /// The texels of each mip level: row by row, layer by layer, with no gaps.
    pub levels: Vec<Vec<u8>>,
}

impl Image {
    /// An image with one mip level, and one sample in each texel.
    pub fn new(format: TexelFormat, size: [u32; 3], texels: Vec<u8>) -> Self {
        Self { format, size, samples: 1, levels: vec![texels] }
    }

    /// The bytes in one texel of a format.
    pub fn texel_size(format: TexelFormat) -> usize {
        Codec::new(format).size()
    }

    /// The size of a mip level. The depth of a 3D texture halves with each level, but layers stay.
    pub fn level_size(&self, dimension: Dimension, level: usize) -> [u32; 3] {
        let has_depth = match dimension {
            Dimension::D3 => true,
            Dimension::D1
            | Dimension::D2
            | Dimension::D2Array
            | Dimension::Cube
            | Dimension::CubeArray => false,
        };
        let shrink = |size: u32| size >> level.min(31);
        let [width, height, depth] = self.size;
        [shrink(width), shrink(height), if has_depth { shrink(depth) } else { depth }]
            .map(|size| size.max(1))
    }
}

/// WebGPU's sampler, without anisotropy. The default is WebGPU's too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sampler {
    /// What lies outside the texture in u, v and w.
    pub address: [AddressMode; 3],
    /// The filter where the level of detail is 0 or less, so that the texture is magnified.
    pub mag_filter: Filter,
    /// The filter where the texture is minified.
    pub min_filter: Filter,
    /// The filter between two mip levels.
    pub mipmap_filter: Filter,
    /// The lowest and highest level of detail.
    pub lod_clamp: [f32; 2],
    /// The comparison, if the shader uses this as a `sampler_comparison`.
    pub compare: Compare,
}

impl Default for Sampler {
    fn default() -> Self {
        Self::new(Filter::Nearest, AddressMode::ClampToEdge)
    }
}

impl Sampler {
    /// With one filter and one address mode for everything.
    pub fn new(filter: Filter, address: AddressMode) -> Self {
        Self {
            address: [address; 3],
            mag_filter: filter,
            min_filter: filter,
            mipmap_filter: filter,
            lod_clamp: [0.0, 32.0],
            compare: Compare::Less,
        }
    }
}

/// How a sampler blends texels or levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// Takes the nearest one.
    Nearest,
    /// Interpolates between the neighbours.
    Linear,
}

/// What lies outside a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AddressMode {
    /// The nearest texel at the edge.
    ClampToEdge,
    /// The texture again.
    Repeat,
    /// The texture again, with every other copy mirrored.
    MirrorRepeat,
}

/// How the reference depth, on the left, must compare with the texel's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compare {
    /// The comparison always fails.
    Never,
    /// `reference < depth`
    Less,
    /// `reference == depth`
    Equal,
    /// `reference <= depth`
    LessEqual,
    /// `reference > depth`
    Greater,
    /// `reference != depth`
    NotEqual,
    /// `reference >= depth`
    GreaterEqual,
    /// The comparison passes unless a side is NaN.
    Always,
}

impl AddressMode {
    pub(crate) fn apply(self, at: i64, size: u32) -> i64 {
        let size = i64::from(size);
        match self {
            Self::ClampToEdge => at.clamp(0, size - 1),
            Self::Repeat => at.rem_euclid(size),
            Self::MirrorRepeat => {
                at.rem_euclid(2 * size).min(2 * size - 1 - at.rem_euclid(2 * size))
            }
        }
    }
}

impl Compare {
    pub(crate) fn holds(self, reference: f64, depth: f64) -> bool {
        reference.partial_cmp(&depth).is_some_and(|order| match self {
            Self::Never => false,
            Self::Less => order.is_lt(),
            Self::Equal => order.is_eq(),
            Self::LessEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::NotEqual => order.is_ne(),
            Self::GreaterEqual => order.is_ge(),
            Self::Always => true,
        })
    }
}
