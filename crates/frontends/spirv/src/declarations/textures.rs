//! The type of a texture, from that of its image and from its uses.

use chiaro_ir::{Access, Binding, Dimension, Scalar, TexelFormat, Texture, TextureClass};
use rspirv::spirv::{Dim, ImageFormat};

use super::Kind;
use crate::binary::{Decorated, Id, Outline, first};
use crate::reader::Reader;
use crate::refusal::{Result, decode, invalid, require, unsupported};
use crate::uses::Use;

/// What `OpTypeImage` says.
#[derive(Clone, Copy)]
pub(crate) struct Image {
    scalar: Scalar,
    dim: Dim,
    is_depth: bool,
    is_arrayed: bool,
    is_multisampled: bool,
    is_storage: bool,
    format: ImageFormat,
}

impl Image {
    pub(super) fn new(outline: &Outline, operands: &[u32]) -> Result<Self> {
        let [texel, dim, depth, arrayed, multisampled, sampled, format] = first(operands)?;
        let scalar = if let Kind::Simple(ty) = outline.kind(texel)? { ty.scalar() } else { None };
        Ok(Self {
            scalar: scalar.ok_or_else(|| invalid("the texels of an image are no numbers"))?,
            dim: decode(Dim::from_u32, dim, "image dimension")?,
            is_depth: depth == 1,
            is_arrayed: arrayed == 1,
            is_multisampled: multisampled == 1,
            is_storage: sampled == 2,
            format: decode(ImageFormat::from_u32, format, "image format")?,
        })
    }

    pub(crate) fn is_attachment(self) -> bool {
        self.dim == Dim::DimSubpassData
    }

    fn dimension(self) -> Result<Dimension> {
        Ok(match (self.dim, self.is_arrayed) {
            (Dim::Dim1D, false) => Dimension::D1,
            (Dim::Dim2D | Dim::DimSubpassData, false) => Dimension::D2,
            (Dim::Dim2D, true) => Dimension::D2Array,
            (Dim::Dim3D, false) => Dimension::D3,
            (Dim::DimCube, false) => Dimension::Cube,
            (Dim::DimCube, true) => Dimension::CubeArray,
            (Dim::Dim1D, true) => return Err(unsupported("1D array textures")),
            (Dim::DimBuffer, _) => return Err(unsupported("texel buffers")),
            (dim, _) => {
                return Err(unsupported(format_args!("this image of the dimension `{dim:?}`")));
            }
        })
    }
}

impl Reader<'_> {
    /// The texture that a variable of this image type is.
    pub(super) fn texture(&self, variable: Id, image: Image, binding: Binding) -> Result<Texture> {
        let (dimension, uses) = (image.dimension()?, self.uses.of(self.outline, variable));
        // Vulkan ignores what the type says about depth. Only a comparison makes it certain.
        let may_be_depth = image.is_depth
            && image.scalar == Scalar::F32
            && !uses.contains(Use::AS_COLOR)
            && !matches!(dimension, Dimension::D1 | Dimension::D3);
        let class = match (image.is_multisampled, may_be_depth || uses.contains(Use::COMPARED)) {
            (true, _) if image.is_storage && !image.is_attachment() => {
                return Err(unsupported("multisampled storage textures"));
            }
            _ if image.is_storage && !image.is_attachment() => {
                self.storage(variable, image, binding)?
            }
            (true, true) => TextureClass::DepthMultisampled,
            (true, false) => TextureClass::Multisampled(image.scalar),
            (false, true) => TextureClass::Depth,
            (false, false) => TextureClass::Sampled(image.scalar),
        };
        let texture = Texture { dimension, class };
        if !texture.is_valid() {
            return Err(unsupported(match class {
                _ if image.is_multisampled && image.is_arrayed => {
                    "multisampled array textures".into()
                }
                TextureClass::Storage { .. } if dimension.is_cube() => "storage cube maps".into(),
                _ => format!("a `{texture}`"),
            }));
        }
        Ok(texture)
    }

    fn storage(&self, variable: Id, image: Image, binding: Binding) -> Result<TextureClass> {
        let given = self.options.storage_formats.iter().find(|it| it.binding == binding);
        let format = match (image.format, given) {
            (ImageFormat::Unknown, Some(given)) => given.format,
            (ImageFormat::Unknown, None) => {
                let help =
                    "name the format in the shader, or give it in the option `storage_formats`";
                return Err(unsupported("a storage texture without a format").with_help(help));
            }
            (format, _) => texel_format(format)?,
        };
        require(
            format.scalar().is_float() == image.scalar.is_float(),
            "a format does not suit its image",
        )?;
        let (uses, decorations) =
            (self.uses.of(self.outline, variable), self.outline.decorations(variable));
        if decorations.has(Decorated::VOLATILE) {
            return Err(unsupported("a `volatile` storage texture"));
        }
        self.check_coherence(decorations.has(Decorated::COHERENT))?;
        // Few formats can be both read and written, so the others get only the access that they need.
        let is_free =
            matches!(format, TexelFormat::R32Float | TexelFormat::R32Sint | TexelFormat::R32Uint);
        let reads =
            uses.contains(Use::READ) || (is_free && !decorations.has(Decorated::NON_READABLE));
        let writes =
            uses.contains(Use::WRITTEN) || (is_free && !decorations.has(Decorated::NON_WRITABLE));
        let access = match (reads, writes) {
            _ if uses.contains(Use::TEXEL_ATOMIC) => Access::Atomic,
            (true, true) => Access::ReadWrite,
            (false, true) => Access::Write,
            (false, false) if decorations.has(Decorated::NON_READABLE) => Access::Write,
            (_, false) => Access::Read,
        };
        Ok(TextureClass::Storage { format, access })
    }
}

fn texel_format(format: ImageFormat) -> Result<TexelFormat> {
    use {ImageFormat as Spirv, TexelFormat::*};
    Ok(match format {
        Spirv::R8 => R8Unorm,
        Spirv::R8Snorm => R8Snorm,
        Spirv::R8ui => R8Uint,
        Spirv::R8i => R8Sint,
        Spirv::R16 => R16Unorm,
        Spirv::R16Snorm => R16Snorm,
        Spirv::R16ui => R16Uint,
        Spirv::R16i => R16Sint,
        Spirv::R16f => R16Float,
        Spirv::R32ui => R32Uint,
        Spirv::R32i => R32Sint,
        Spirv::R32f => R32Float,
        Spirv::Rg8 => Rg8Unorm,
        Spirv::Rg8Snorm => Rg8Snorm,
        Spirv::Rg8ui => Rg8Uint,
        Spirv::Rg8i => Rg8Sint,
        Spirv::Rg16 => Rg16Unorm,
        Spirv::Rg16Snorm => Rg16Snorm,
        Spirv::Rg16ui => Rg16Uint,
        Spirv::Rg16i => Rg16Sint,
        Spirv::Rg16f => Rg16Float,
        Spirv::Rg32ui => Rg32Uint,
        Spirv::Rg32i => Rg32Sint,
        Spirv::Rg32f => Rg32Float,
        Spirv::Rgba8 => Rgba8Unorm,
        Spirv::Rgba8Snorm => Rgba8Snorm,
        Spirv::Rgba8ui => Rgba8Uint,
        Spirv::Rgba8i => Rgba8Sint,
        Spirv::Rgba16 => Rgba16Unorm,
        Spirv::Rgba16Snorm => Rgba16Snorm,
        Spirv::Rgba16ui => Rgba16Uint,
        Spirv::Rgba16i => Rgba16Sint,
        Spirv::Rgba16f => Rgba16Float,
        Spirv::Rgba32ui => Rgba32Uint,
        Spirv::Rgba32i => Rgba32Sint,
        Spirv::Rgba32f => Rgba32Float,
        Spirv::Rgb10A2 => Rgb10a2Unorm,
        Spirv::Rgb10a2ui => Rgb10a2Uint,
        Spirv::R11fG11fB10f => Rg11b10Ufloat,
        Spirv::R64ui => R64Uint,
        _ => return Err(unsupported(format_args!("the image format `{format:?}`"))),
    })
}
