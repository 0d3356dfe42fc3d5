//! The instructions that sample or gather.

use chiaro_ir::{Builtin, Dimension, Op as Ir, Scalar, Texture, Type, Value};
use rspirv::spirv::Op;

use super::images::Extras;
use crate::binary::split;
use crate::reader::Reader;
use crate::refusal::{Result, invalid, require, unsupported};
use crate::values::Values;

/// What all these instructions have.
#[derive(Clone, Copy)]
struct Lookup {
    texture: Value,
    kind: Texture,
    sampler: Value,
    position: Value,
    layer: Option<Value>,
    /// The depth to compare with.
    reference: Option<Value>,
}

impl Lookup {
    fn arguments(self) -> Values {
        [self.texture, self.sampler, self.position]
            .into_iter()
            .chain(self.layer)
            .chain(self.reference)
            .collect()
    }
}

impl Reader<'_> {
    pub(super) fn sample(&mut self, op: Op, ty: Type, operands: &[u32]) -> Result<Value> {
        use Op::*;
        let projects = (ImageSampleProjImplicitLod..=ImageSampleProjDrefExplicitLod).contains(&op);
        let compares = matches!(
            op,
            ImageSampleDrefImplicitLod
                | ImageSampleDrefExplicitLod
                | ImageSampleProjDrefImplicitLod
                | ImageSampleProjDrefExplicitLod
                | ImageDrefGather
        );
        let ([image, coordinates], mut rest) = split(operands)?;
        let mut third = None;
        if compares || op == ImageGather {
            let ([id], after) = split(rest)?;
            (third, rest) = (Some(self.value(id)?), after);
        }
        let lookup = self.lookup_at(image, coordinates, third.filter(|_| compares), projects)?;
        let extras = self.extras(rest)?;
        let texel = match op {
            ImageGather | ImageDrefGather => {
                self.gather(lookup, third.filter(|_| !compares), &extras)?
            }
            _ => self.filter(lookup, &extras)?,
        };
        self.texel_as(texel, ty)
    }

    fn lookup_at(
        &mut self,
        image: u32,
        coordinates: u32,
        mut reference: Option<Value>,
        projects: bool,
    ) -> Result<Lookup> {
        let (texture, kind, sampler) = self.texture_of(image)?;
        let sampler = sampler.ok_or_else(|| invalid("this is no sampled image"))?;
        let (coordinates, count) = (self.value(coordinates)?, kind.dimension.coordinates());
        let coordinates = self.single(coordinates)?;
        let (mut position, mut layer) = (self.components(coordinates, 0, count)?, None);
        if projects {
            let (divisor, b) = (self.components(coordinates, count, 1)?, self.b());
            position = b.div(position, divisor);
            reference = reference.map(|depth| b.div(depth, divisor));
        } else if kind.dimension.is_arrayed() {
            let number = self.components(coordinates, count, 1)?;
            layer = Some(self.nearest_integer(number));
        }
        Ok(Lookup { texture, kind, sampler, position, layer, reference })
    }

    /// Floats of any size as `f32`.
    fn single(&mut self, value: Value) -> Result<Value> {
        let ty = self.module.type_of(value);
        require(ty.is_float(), "a coordinate is no float")?;
        self.checked_conversion(value, ty.with_scalar(Scalar::F32))
    }

    /// Rounds as Vulkan does to choose a layer. Often the float was only just made from an integer.
    fn nearest_integer(&mut self, number: Value) -> Value {
        let mut source = number;
        if let Ir::Member { base, index } = self.module.op(number)
            && let Ir::Construct(parts) = self.module.op(base)
            && index + 1 == self.module.type_of(base).width()
        {
            source = self.module.list(parts).last().copied().unwrap_or(number);
        }
        if let Ir::Convert(integer) = self.module.op(source)
            && matches!(self.module.type_of(integer), Type::I32 | Type::U32)
        {
            return integer;
        }
        let b = self.b();
        b.convert(Type::I32, b.builtin(Builtin::Round, &[number]))
    }

    fn filter(&mut self, lookup: Lookup, extras: &Extras) -> Result<Value> {
        let (mut args, is_depth) = (lookup.arguments(), lookup.kind.is_depth());
        if lookup.kind.scalar() != Scalar::F32 {
            return Err(unsupported("a sampler on a texture of integers, other than to gather"));
        }
        // GLSL cannot name the level of some shadow samplers, and gives gradients of 0 instead.
        let is_flat =
            extras.gradients.is_some_and(|both| both.iter().all(|&it| self.module.is_zero(it)));
        let level = if is_flat && lookup.reference.is_some() {
            Some(self.b().f32(0.0))
        } else {
            extras.level
        };
        let has_more = extras.bias.is_some() || (extras.gradients.is_some() && level.is_none());
        if has_more && is_depth {
            return Err(unsupported(
                "a bias or gradients on a texture that is compared with a depth",
            ));
        }
        if (has_more || extras.offset.is_some()) && lookup.kind.dimension == Dimension::D1 {
            return Err(unsupported("a bias, gradients or an offset on a 1D texture"));
        }
        let function = match (lookup.reference, level) {
            (Some(_), None) => Builtin::TextureSampleCompare,
            (Some(_), Some(level)) if self.module.is_zero(level) => {
                Builtin::TextureSampleCompareLevel
            }
            (Some(_), Some(_)) => {
                return Err(unsupported("a depth comparison at a mip level other than 0"));
            }
            (None, Some(level)) => {
                let level = self.single(level)?;
                args.push(if is_depth { self.nearest_integer(level) } else { level });
                Builtin::TextureSampleLevel
            }
            (None, None) => match (extras.bias, extras.gradients) {
                (Some(bias), _) => {
                    args.push(self.single(bias)?);
                    Builtin::TextureSampleBias
                }
                (None, Some([across, down])) => {
                    args.extend([self.single(across)?, self.single(down)?]);
                    Builtin::TextureSampleGrad
                }
                (None, None) => Builtin::TextureSample,
            },
        };
        if let Some(offset) = extras.offset {
            let offset = self.small_offset(offset)?;
            args.push(
                offset.ok_or_else(|| {
                    unsupported("a texel offset that is no constant from -8 to 7")
                })?,
            );
        }
        self.builtin(function, &args)
    }

    /// The offset, if WGSL takes it as one.
    fn small_offset(&mut self, offset: Value) -> Result<Option<Value>> {
        let offset = self.signed(offset)?;
        let is_small = |at| {
            self.module
                .component(offset, at)
                .and_then(|it| it.as_i64())
                .is_some_and(|it| (-8..8).contains(&it))
        };
        Ok((0..self.module.type_of(offset).width()).all(is_small).then_some(offset))
    }

    fn gather(
        &mut self,
        lookup: Lookup,
        component: Option<Value>,
        extras: &Extras,
    ) -> Result<Value> {
        if extras.bias.is_some() || extras.level.is_some() {
            return Err(unsupported("a gather with a bias or a mip level"));
        }
        let Some(offsets) = extras.offsets else {
            return self.gather_at(lookup, component, extras.offset);
        };
        // Each offset gives the texel that a gather has last.
        let mut parts = Values::new();
        for at in 0..4 {
            let offset = self.extract(offsets, at)?;
            let texels = self.gather_at(lookup, component, Some(offset))?;
            parts.push(self.extract(texels, 3)?);
        }
        self.construct(Type::vector(lookup.kind.scalar(), 4), &parts)
    }

    fn gather_at(
        &mut self,
        mut lookup: Lookup,
        component: Option<Value>,
        offset: Option<Value>,
    ) -> Result<Value> {
        let small = offset.map(|offset| self.small_offset(offset)).transpose()?.flatten();
        if let (Some(offset), None) = (offset, small) {
            // A gather reads the first level, so an offset is a known step in the coordinates.
            let (offset, ty) = (self.signed(offset)?, self.module.type_of(lookup.position));
            let size = self.builtin(Builtin::TextureDimensions, &[lookup.texture])?;
            let (offset, size) =
                (self.checked_conversion(offset, ty)?, self.checked_conversion(size, ty)?);
            let b = self.b();
            lookup.position = b.add(lookup.position, b.div(offset, size));
        }
        let mut args = lookup.arguments();
        args.extend(small);
        let Some(component) = component else {
            return self.builtin(Builtin::TextureGatherCompare, &args);
        };
        match self.module.as_u32(component) {
            Some(0) if lookup.kind.is_depth() => {}
            Some(1..4) if lookup.kind.is_depth() => {
                return Err(unsupported(
                    "a gather of a colour from a texture that is compared with a depth",
                ));
            }
            Some(0..4) => args.insert(0, component),
            _ => return Err(unsupported("a gather whose component is no constant from 0 to 3")),
        }
        self.builtin(Builtin::TextureGather, &args)
    }
}
