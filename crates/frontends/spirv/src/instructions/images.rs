//! Reading, writing and measuring textures, without a sampler.

use chiaro_ir::{Builtin, Scalar, Texture, Type, Value};
use rspirv::spirv::{ImageOperands, Op};

use super::Place;
use crate::binary::{Id, split, unknown};
use crate::declarations::Kind;
use crate::reader::Reader;
use crate::refusal::{Result, invalid, require, unsupported};
use crate::uses::Input;
use crate::values::Values;

/// The optional operands of an image instruction.
#[derive(Default)]
pub(super) struct Extras {
    pub(super) bias: Option<Value>,
    pub(super) level: Option<Value>,
    pub(super) gradients: Option<[Value; 2]>,
    pub(super) offset: Option<Value>,
    /// An array with an offset for each of the four texels of a gather.
    pub(super) offsets: Option<Value>,
    pub(super) sample: Option<Value>,
}

impl Reader<'_> {
    pub(super) fn extras(&mut self, operands: &[u32]) -> Result<Extras> {
        let (mut extras, mut ids) = (Extras::default(), operands.iter().skip(1));
        for bit in ImageOperands::from_bits_retain(operands.first().copied().unwrap_or(0)) {
            let mut next =
                || self.value(*ids.next().ok_or_else(|| invalid("an image operand is missing"))?);
            match bit {
                ImageOperands::BIAS => extras.bias = Some(next()?),
                ImageOperands::LOD => extras.level = Some(next()?),
                ImageOperands::GRAD => extras.gradients = Some([next()?, next()?]),
                ImageOperands::CONST_OFFSET | ImageOperands::OFFSET => {
                    extras.offset = Some(next()?)
                }
                ImageOperands::CONST_OFFSETS | ImageOperands::OFFSETS => {
                    extras.offsets = Some(next()?)
                }
                ImageOperands::SAMPLE => extras.sample = Some(next()?),
                // The format says how a texel is extended, and a barrier orders all texels.
                ImageOperands::SIGN_EXTEND
                | ImageOperands::ZERO_EXTEND
                | ImageOperands::NONTEMPORAL
                | ImageOperands::NON_PRIVATE_TEXEL => {}
                ImageOperands::MAKE_TEXEL_AVAILABLE | ImageOperands::MAKE_TEXEL_VISIBLE => {
                    next()?;
                    self.check_coherence(true)?;
                }
                ImageOperands::MIN_LOD => return Err(unsupported("the image operand `MinLod`")),
                ImageOperands::VOLATILE_TEXEL => {
                    return Err(unsupported("the image operand `VolatileTexel`"));
                }
                _ => return Err(unsupported(format_args!("the image operand {:#x}", bit.bits()))),
            }
        }
        Ok(extras)
    }

    /// The texture of an image or a sampled image, its type, and any sampler.
    pub(super) fn texture_of(&mut self, id: Id) -> Result<(Value, Texture, Option<Value>)> {
        if let Place::Handles { texture: Some(texture), sampler } = self.place(id)?
            && let Some(ty) = self.module.types.as_texture(self.module.type_of(texture))
        {
            return Ok((texture, ty, sampler));
        }
        Err(invalid("this is no image"))
    }

    /// `count` components of a scalar or vector, from `start` on.
    pub(crate) fn components(&mut self, value: Value, start: u32, count: u32) -> Result<Value> {
        let width = self.module.type_of(value).width();
        require(start + count <= width, "a coordinate has too few components")?;
        if count == width {
            return Ok(value);
        }
        Ok(self.b().swizzle(value, &[0, 1, 2, 3][start as usize..(start + count) as usize]))
    }

    /// The texture, the position and any layer, as the IR's functions take them for one texel.
    pub(super) fn texel_arguments(
        &mut self,
        texture: Value,
        coordinates: Value,
        offset: Option<Value>,
    ) -> Result<Values> {
        let ty = self.module.types.as_texture(self.module.type_of(texture));
        let dimension = ty.ok_or_else(|| invalid("this is no image"))?.dimension;
        let coordinates = self.narrow(coordinates)?;
        let mut position = self.components(coordinates, 0, dimension.coordinates())?;
        if let Some(offset) = offset {
            let offset = self.cast(offset, self.module.type_of(position))?;
            position = self.b().add(position, offset);
        }
        let mut args = Values::from_slice(&[texture, position]);
        if dimension.is_arrayed() {
            args.push(self.components(coordinates, dimension.coordinates(), 1)?);
        }
        Ok(args)
    }

    /// `OpImageFetch` or `OpImageRead`.
    pub(super) fn image_load(&mut self, ty: Type, operands: &[u32]) -> Result<Value> {
        let ([image, coordinates], rest) = split(operands)?;
        let (texture, kind, _) = self.texture_of(image)?;
        let (mut coordinates, extras) = (self.value(coordinates)?, self.extras(rest)?);
        if matches!(self.outline.kind(self.outline.type_of(image)?)?, Kind::Image(it) if it.is_attachment())
        {
            require(self.module.is_zero(coordinates), "an input attachment is read at an offset")?;
            let (position, b) = (self.input(Input::Position)?, self.b());
            coordinates = b.convert(Type::vector(Scalar::I32, 2), b.swizzle(position, &[0, 1]));
        }
        let mut args = self.texel_arguments(texture, coordinates, extras.offset)?;
        if !kind.is_storage() {
            let last = if kind.is_multisampled() { extras.sample } else { extras.level };
            let last = last.unwrap_or_else(|| self.b().i32(0));
            args.push(self.narrow(last)?);
        }
        let texel = self.builtin(Builtin::TextureLoad, &args)?;
        self.texel_as(texel, ty)
    }

    /// What a texture function gives, as the instruction's result. Vulkan fills up a depth with 0, 0 and 1.
    pub(super) fn texel_as(&mut self, mut texel: Value, ty: Type) -> Result<Value> {
        if self.module.type_of(texel) == Type::F32 && ty.is_vector() {
            let b = self.b();
            texel =
                b.construct(Type::F32.with_width(4), &[texel, b.f32(0.0), b.f32(0.0), b.f32(1.0)]);
        }
        require(ty.width() > 0, "a texel is no scalar or vector")?;
        let texel = self.components(texel, 0, ty.width())?;
        require(
            self.module.type_of(texel).is_float() == ty.is_float(),
            "a texel does not suit its image",
        )?;
        self.checked_conversion(texel, ty)
    }

    pub(super) fn image_write(&mut self, operands: &[u32]) -> Result {
        let ([image], rest) = split(operands)?;
        let ((texture, kind, _), [coordinates, texel]) =
            (self.texture_of(image)?, self.values(rest)?);
        let extras = self.extras(&rest[2..])?;
        let mut args = self.texel_arguments(texture, coordinates, extras.offset)?;
        let width = self.module.type_of(texel).width();
        let mut parts = Values::from_elem(
            self.checked_conversion(texel, Type::vector(kind.scalar(), width))?,
            1,
        );
        // The format has no more channels than the texel.
        parts.extend((width..4).map(|_| self.module.zero(Type::of(kind.scalar()))));
        args.push(self.construct(Type::vector(kind.scalar(), 4), &parts)?);
        self.b().builtin(Builtin::TextureStore, &args);
        Ok(())
    }

    pub(super) fn image_query(&mut self, op: Op, ty: Type, operands: &[u32]) -> Result<Value> {
        let ([image], level) = split(operands)?;
        let (texture, kind, _) = self.texture_of(image)?;
        let value = match op {
            Op::ImageQueryLevels => self.builtin(Builtin::TextureNumLevels, &[texture])?,
            Op::ImageQuerySamples => self.builtin(Builtin::TextureNumSamples, &[texture])?,
            Op::ImageQuerySize | Op::ImageQuerySizeLod => {
                let mut args = Values::from_elem(texture, 1);
                if let Some(&level) = level.first() {
                    let level = self.value(level)?;
                    args.push(self.narrow(level)?);
                }
                let size = self.builtin(Builtin::TextureDimensions, &args)?;
                if kind.dimension.is_arrayed() {
                    let layers = self.builtin(Builtin::TextureNumLayers, &[texture])?;
                    self.construct(Type::U32.with_width(3), &[size, layers])?
                } else {
                    size
                }
            }
            _ => return Err(unknown(op)),
        };
        self.checked_conversion(value, ty)
    }
}
