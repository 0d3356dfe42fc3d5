//! Texture functions.

use chiaro_ir::{Builtin, Literal, Type, Value};
use naga::{Expression, ImageQuery, SampleLevel};

use super::{Importer, Result};

impl Importer<'_> {
    pub(super) fn texture_expression(&mut self, expression: &Expression) -> Result<Value> {
        #[expect(clippy::wildcard_enum_match_arm, reason = "`sample` refuses the others")]
        let (function, args) = match *expression {
            Expression::ImageLoad { image, coordinate, array_index, sample, level } => {
                let mut args = self.values(
                    [Some(image), Some(coordinate), array_index, sample].into_iter().flatten(),
                )?;
                if self.has_levels(args[0]) {
                    let zero = self.module.zero(Type::U32);
                    args.push(level.map_or(Ok(zero), |level| self.value(level))?);
                }
                (Builtin::TextureLoad, args)
            }
            Expression::ImageQuery { image, query } => {
                let mut args = vec![self.value(image)?];
                let function = match query {
                    ImageQuery::Size { level } => {
                        args.extend(self.values(level.filter(|_| self.has_levels(args[0])))?);
                        Builtin::TextureDimensions
                    }
                    ImageQuery::NumLevels => Builtin::TextureNumLevels,
                    ImageQuery::NumLayers => Builtin::TextureNumLayers,
                    ImageQuery::NumSamples => Builtin::TextureNumSamples,
                };
                (function, args)
            }
            _ => self.sample(expression)?,
        };
        self.call_builtin(function, &args)
    }

    fn has_levels(&self, texture: Value) -> bool {
        self.module
            .types
            .as_texture(self.module.type_of(texture))
            .is_some_and(|texture| texture.has_levels())
    }

    /// Calls a builtin function, or fails if WGSL has no overload for these arguments.
    pub(super) fn call_builtin(&mut self, function: Builtin, args: &[Value]) -> Result<Value> {
        let types: Vec<_> = args.iter().map(|&arg| self.module.type_of(arg)).collect();
        if self.module.resolve_builtin(function, &types, false).is_none() {
            let names: Vec<_> = types.iter().map(|&ty| self.module.type_name(ty)).collect();
            return Err(self.lacks(format!("`{function}({})`", names.join(", "))));
        }
        Ok(self.builder().builtin(function, args))
    }

    fn sample(&mut self, expression: &Expression) -> Result<(Builtin, Vec<Value>)> {
        let &Expression::ImageSample {
            image,
            sampler,
            gather,
            coordinate,
            array_index,
            offset,
            level,
            depth_ref,
            clamp_to_edge,
        } = expression
        else {
            return Err(self.lacks(expression));
        };
        let mut args = self.values(
            [Some(image), Some(sampler), Some(coordinate), array_index, depth_ref]
                .into_iter()
                .flatten(),
        )?;
        let is_depth = self
            .module
            .types
            .as_texture(self.module.type_of(args[0]))
            .is_some_and(|texture| texture.is_depth());
        let level_type = if is_depth { Type::I32 } else { Type::F32 };
        let function = match (gather, depth_ref.is_some(), level) {
            _ if clamp_to_edge => Builtin::TextureSampleBaseClampToEdge,
            (Some(_), true, _) => Builtin::TextureGatherCompare,
            (Some(component), false, _) => {
                args.splice(
                    ..0,
                    (!is_depth).then(|| self.module.constant(Literal::U32(component as u32))),
                );
                Builtin::TextureGather
            }
            (None, true, SampleLevel::Auto) => Builtin::TextureSampleCompare,
            (None, true, SampleLevel::Zero) => Builtin::TextureSampleCompareLevel,
            (None, true, SampleLevel::Exact(level))
                if self.value(level).is_ok_and(|level| self.module.is_zero(level)) =>
            {
                Builtin::TextureSampleCompareLevel
            }
            (None, true, _) => {
                return Err(self.lacks("a depth comparison at a chosen level of detail"));
            }
            (None, false, SampleLevel::Auto) => Builtin::TextureSample,
            (None, false, SampleLevel::Zero) => {
                args.push(self.module.zero(level_type));
                Builtin::TextureSampleLevel
            }
            (None, false, SampleLevel::Exact(level)) => {
                let (level, b) = (self.value(level)?, self.builder());
                args.push(if is_depth && b.type_of(level).is_integer() {
                    level
                } else {
                    b.convert(level_type, level)
                });
                Builtin::TextureSampleLevel
            }
            (None, false, SampleLevel::Bias(bias)) => {
                args.push(self.value(bias)?);
                Builtin::TextureSampleBias
            }
            (None, false, SampleLevel::Gradient { x, y }) => {
                args.extend(self.values([x, y])?);
                Builtin::TextureSampleGrad
            }
        };
        args.extend(self.values(offset)?);
        Ok((function, args))
    }
}
