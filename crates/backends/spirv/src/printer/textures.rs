//! Texture types and functions.

use chiaro_ir::{
    Builtin, Builtin::*, Dimension, Scalar, TexelFormat, Texture, TextureArgs, TextureClass, Type,
    Value,
};
use spirv::{Capability, Decoration, Dim, ImageFormat, ImageOperands, Op};

use super::expressions::by_scalar;
use super::{Id, Ids, NO_RESULT, Printer};
use crate::input_attachments::color_index;

// The values of the operand "Sampled" of `OpTypeImage`.
const WITH_SAMPLER: u32 = 1;
const WITHOUT_SAMPLER: u32 = 2;

impl Printer<'_> {
    pub(super) fn image_type(&mut self, texture: Texture) -> Id {
        let (dim, capability) = match texture.dimension {
            Dimension::D1 if texture.is_storage() => (Dim::Dim1D, Capability::Image1D),
            Dimension::D1 => (Dim::Dim1D, Capability::Sampled1D),
            Dimension::D3 => (Dim::Dim3D, Capability::Shader),
            Dimension::Cube => (Dim::DimCube, Capability::Shader),
            Dimension::CubeArray => (Dim::DimCube, Capability::SampledCubeArray),
            Dimension::D2 | Dimension::D2Array => (Dim::Dim2D, Capability::Shader),
        };
        self.need(capability);
        let (usage, format) = match texture.class {
            TextureClass::Storage { format, .. } => (WITHOUT_SAMPLER, image_format(format)),
            TextureClass::Sampled(_)
            | TextureClass::Multisampled(_)
            | TextureClass::Depth
            | TextureClass::DepthMultisampled
            | TextureClass::External => (WITH_SAMPLER, ImageFormat::Unknown),
        };
        if format == ImageFormat::R64ui {
            self.need(Capability::Int64ImageEXT);
        } else if is_extended(format) {
            self.need(Capability::StorageImageExtendedFormats);
        }
        let [depth, arrayed, multisampled] =
            [texture.is_depth(), texture.dimension.is_arrayed(), texture.is_multisampled()]
                .map(u32::from);
        let scalar = self.ty(Type::of(texture.scalar()));
        self.declare(
            Op::TypeImage,
            None,
            &[scalar, dim as u32, depth, arrayed, multisampled, usage, format as u32],
        )
    }

    /// The image through which a `@color` input of this type is read.
    pub(super) fn attachment_type(&mut self, ty: Type) -> Id {
        self.need(Capability::InputAttachment);
        let scalar = self.ty(texel_type(ty).with_width(1));
        self.declare(
            Op::TypeImage,
            None,
            &[
                scalar,
                Dim::DimSubpassData as u32,
                0,
                0,
                0,
                WITHOUT_SAMPLER,
                ImageFormat::Unknown as u32,
            ],
        )
    }

    /// Reads a `@color` input. `None` for any other input.
    pub(super) fn load_attachment(&mut self, variable: Value) -> Option<Id> {
        let module = self.module;
        color_index(module[module.as_global(variable)?].io)?;
        let ty = module.type_of(variable).pointee();
        let (image_type, variable) = (self.attachment_type(ty), self.id(variable));
        let operands = [
            self.emit_typed(Op::Load, image_type, &[variable]),
            self.number(Type::vector(Scalar::I32, 2), 0.0),
        ];
        let mut texel = self.emit(Op::ImageRead, texel_type(ty), &operands);
        if ty.with_width(4) != texel_type(ty) {
            let narrow = by_scalar(ty, Op::FConvert, Op::SConvert, Op::UConvert);
            texel = self.emit(narrow, ty.with_width(4), &[texel]);
        }
        Some(match ty.width() as usize {
            1 => self.emit(Op::CompositeExtract, ty, &[texel, 0]),
            width => self.emit(Op::VectorShuffle, ty, &[texel, texel, 0, 1, 2, 3][..2 + width]),
        })
    }

    pub(super) fn load_handle(&mut self, handle: Value) -> Id {
        self.load_marked(handle).0
    }

    /// Loads a handle, and says whether it is marked `NonUniform`.
    fn load_marked(&mut self, handle: Value) -> (Id, bool) {
        let pointer = if self.has_binding_arrays { self.address(handle) } else { self.id(handle) };
        let id = self.emit(Op::Load, self.module.type_of(handle), &[pointer]);
        (id, self.mark_as(id, handle))
    }

    pub(super) fn texture(
        &mut self,
        function: Builtin,
        ty: Type,
        args: &TextureArgs,
    ) -> Option<Id> {
        if function.is_texture_atomic() {
            return self.texture_atomic(function, args);
        }
        let (mut image, image_varies) = self.load_marked(args.texture);
        let Some(coords) = args.coords else { return self.query(function, ty, image, args) };
        if let Some(sampler) = args.sampler {
            let ((sampler, sampler_varies), image_type) =
                (self.load_marked(sampler), self.ty(self.module.type_of(args.texture)));
            let combined = self.declare(Op::TypeSampledImage, None, &[image_type]);
            image = self.emit_typed(Op::SampledImage, combined, &[image, sampler]);
            if image_varies || sampler_varies {
                self.decorate(image, Decoration::NonUniform, &[]);
            }
        }
        let mut operands = Ids::from_slice(&[image, self.coordinates(coords, args.array_index)]);
        operands
            .extend(args.depth_ref.or(args.component).or(args.value).map(|value| self.id(value)));
        if function == TextureGather && args.component.is_none() {
            operands.push(self.u32(0));
        }
        self.image_operands(function, args, &mut operands);
        #[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
        let op = match function {
            TextureStore => {
                self.out.body.push(Op::ImageWrite, &operands);
                return Some(NO_RESULT);
            }
            TextureLoad if args.ty.is_storage() => Op::ImageRead,
            TextureLoad => Op::ImageFetch,
            TextureGather => Op::ImageGather,
            TextureGatherCompare => Op::ImageDrefGather,
            TextureSample | TextureSampleBias => Op::ImageSampleImplicitLod,
            TextureSampleGrad | TextureSampleLevel => Op::ImageSampleExplicitLod,
            TextureSampleCompare => Op::ImageSampleDrefImplicitLod,
            TextureSampleCompareLevel => Op::ImageSampleDrefExplicitLod,
            _ => return None,
        };
        if ty.is_vector() || args.depth_ref.is_some() {
            return Some(self.emit(op, ty, &operands));
        }
        // SPIR-V gives four components even for a depth texture. The depth is the first.
        let texel = self.emit(op, ty.with_width(4), &operands);
        Some(self.emit(Op::CompositeExtract, ty, &[texel, 0]))
    }

    /// The coordinates, with the array index as one more component.
    pub(super) fn coordinates(&mut self, coords: Value, array_index: Option<Value>) -> Id {
        let (ty, id) = (self.module.type_of(coords), self.id(coords));
        let Some(array_index) = array_index else { return id };
        let layer = self.convert(ty.with_width(1), array_index);
        self.emit(Op::CompositeConstruct, ty.with_width(ty.width() + 1), &[id, layer])
    }

    /// Appends the mask of optional operands, and those operands in the order of its bits.
    fn image_operands(&mut self, function: Builtin, args: &TextureArgs, operands: &mut Ids) {
        let level = match args.level {
            Some(level) if args.sampler.is_some() => Some(self.convert(Type::F32, level)),
            Some(level) => Some(self.id(level)),
            None => (function == TextureSampleCompareLevel).then(|| self.number(Type::F32, 0.0)),
        };
        let mut id = |value: Option<Value>| value.map(|value| self.id(value));
        let optional = [
            (ImageOperands::BIAS, id(args.bias)),
            (ImageOperands::LOD, level),
            (ImageOperands::GRAD, id(args.ddx)),
            (ImageOperands::GRAD, id(args.ddy)),
            (ImageOperands::CONST_OFFSET, id(args.offset)),
            (ImageOperands::SAMPLE, id(args.sample_index)),
        ];
        let mask = optional
            .iter()
            .filter(|(_, id)| id.is_some())
            .fold(0, |mask, (bit, _)| mask | bit.bits());
        operands.extend((mask != 0).then_some(mask));
        operands.extend(optional.iter().filter_map(|(_, id)| *id));
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
    fn query(&mut self, function: Builtin, ty: Type, image: Id, args: &TextureArgs) -> Option<Id> {
        self.need(Capability::ImageQuery);
        // The size of an array of textures has the number of layers after the width and height.
        let with_layers = Type::vector(Scalar::U32, 3);
        Some(match function {
            TextureNumLevels => self.emit(Op::ImageQueryLevels, ty, &[image]),
            TextureNumSamples => self.emit(Op::ImageQuerySamples, ty, &[image]),
            TextureNumLayers => {
                let size = self.size(with_layers, image, args);
                self.emit(Op::CompositeExtract, ty, &[size, 2])
            }
            TextureDimensions if args.ty.dimension.is_arrayed() => {
                let size = self.size(with_layers, image, args);
                self.emit(Op::VectorShuffle, ty, &[size, size, 0, 1])
            }
            TextureDimensions => self.size(ty, image, args),
            _ => return None,
        })
    }

    fn size(&mut self, ty: Type, image: Id, args: &TextureArgs) -> Id {
        if !args.ty.has_levels() {
            return self.emit(Op::ImageQuerySize, ty, &[image]);
        }
        let level = match args.level {
            Some(level) => self.id(level),
            None => self.u32(0),
        };
        self.emit(Op::ImageQuerySizeLod, ty, &[image, level])
    }
}

/// What reading an attachment gives, for an input of this type.
fn texel_type(ty: Type) -> Type {
    Type::vector(by_scalar(ty, Scalar::F32, Scalar::I32, Scalar::U32), 4)
}

/// Whether a format needs the capability `StorageImageExtendedFormats`.
fn is_extended(format: ImageFormat) -> bool {
    use ImageFormat::*;
    let is_wide = matches!(format, Rgba32f | Rgba32i | Rgba32ui | Rgba16f | Rgba16i | Rgba16ui);
    !is_wide
        && !matches!(format, Unknown | R32f | R32i | R32ui | Rgba8 | Rgba8Snorm | Rgba8i | Rgba8ui)
}

fn image_format(format: TexelFormat) -> ImageFormat {
    match format {
        TexelFormat::R8Unorm => ImageFormat::R8,
        TexelFormat::R8Snorm => ImageFormat::R8Snorm,
        TexelFormat::R8Uint => ImageFormat::R8ui,
        TexelFormat::R8Sint => ImageFormat::R8i,
        TexelFormat::R16Unorm => ImageFormat::R16,
        TexelFormat::R16Snorm => ImageFormat::R16Snorm,
        TexelFormat::R16Uint => ImageFormat::R16ui,
        TexelFormat::R16Sint => ImageFormat::R16i,
        TexelFormat::R16Float => ImageFormat::R16f,
        TexelFormat::R32Uint => ImageFormat::R32ui,
        TexelFormat::R32Sint => ImageFormat::R32i,
        TexelFormat::R64Uint => ImageFormat::R64ui,
        TexelFormat::R32Float => ImageFormat::R32f,
        TexelFormat::Rg8Unorm => ImageFormat::Rg8,
        TexelFormat::Rg8Snorm => ImageFormat::Rg8Snorm,
        TexelFormat::Rg8Uint => ImageFormat::Rg8ui,
        TexelFormat::Rg8Sint => ImageFormat::Rg8i,
        TexelFormat::Rg16Unorm => ImageFormat::Rg16,
        TexelFormat::Rg16Snorm => ImageFormat::Rg16Snorm,
        TexelFormat::Rg16Uint => ImageFormat::Rg16ui,
        TexelFormat::Rg16Sint => ImageFormat::Rg16i,
        TexelFormat::Rg16Float => ImageFormat::Rg16f,
        TexelFormat::Rg32Uint => ImageFormat::Rg32ui,
        TexelFormat::Rg32Sint => ImageFormat::Rg32i,
        TexelFormat::Rg32Float => ImageFormat::Rg32f,
        TexelFormat::Rgba8Unorm => ImageFormat::Rgba8,
        TexelFormat::Rgba8Snorm => ImageFormat::Rgba8Snorm,
        TexelFormat::Rgba8Uint => ImageFormat::Rgba8ui,
        TexelFormat::Rgba8Sint => ImageFormat::Rgba8i,
        TexelFormat::Rgba16Unorm => ImageFormat::Rgba16,
        TexelFormat::Rgba16Snorm => ImageFormat::Rgba16Snorm,
        TexelFormat::Rgba16Uint => ImageFormat::Rgba16ui,
        TexelFormat::Rgba16Sint => ImageFormat::Rgba16i,
        TexelFormat::Rgba16Float => ImageFormat::Rgba16f,
        TexelFormat::Rgba32Uint => ImageFormat::Rgba32ui,
        TexelFormat::Rgba32Sint => ImageFormat::Rgba32i,
        TexelFormat::Rgba32Float => ImageFormat::Rgba32f,
        TexelFormat::Rgb10a2Unorm => ImageFormat::Rgb10A2,
        TexelFormat::Rgb10a2Uint => ImageFormat::Rgb10a2ui,
        TexelFormat::Rg11b10Ufloat => ImageFormat::R11fG11fB10f,
        // SPIR-V has no such format, so the pass `bgra8unorm` replaces it.
        TexelFormat::Bgra8Unorm => ImageFormat::Unknown,
    }
}
