//! Sampling, loading, storing and querying, through image descriptors.

use chiaro_ir::{Builtin, Builtin::*, Dimension, TextureArgs, Type, Value};
use chiaro_shader_args::Generation;

use super::code::{Operand, flag, float, int};
use super::{Printed, Printer};
use crate::unsupported;

const TEXEL: &str = "<4 x float>";
const ALL_CHANNELS: u32 = 0xf;

impl Printer<'_> {
    pub(super) fn texture(
        &mut self,
        inst: Value,
        function: Builtin,
        args: &TextureArgs,
    ) -> Printed<Operand> {
        let (image, ty) = (self.descriptor(args.texture, 8), self.module.type_of(inst));
        let span = self.module.span(inst);
        let unknown = || unsupported(span, &format!("this `{function}`"));
        let texel = match (args.coords, args.sampler) {
            (None, _) => return self.query(function, ty, args, image).ok_or_else(unknown),
            (Some(_), _) if args.ddx.is_some() && args.ty.dimension.is_cube() => {
                return Err(unsupported(span, "`textureSampleGrad` of a cube"));
            }
            (Some(coords), Some(sampler)) => {
                let sampler = self.descriptor(sampler, 4);
                self.sample(function, args, coords, [image, sampler]).ok_or_else(unknown)?
            }
            (Some(coords), None) if matches!(function, TextureLoad | TextureStore) => {
                self.transfer(args, coords, image)
            }
            (Some(_), None) => return Err(unknown()),
        };
        let result = self.ty(ty);
        Ok(if ty.is_scalar() {
            self.code.component(&texel, &int(0))
        } else {
            self.code.cast("bitcast", &texel, &result)
        })
    }

    /// GFX9 keeps a 1D texture as a 2D one, of one row.
    fn is_one_row(&self, args: &TextureArgs) -> bool {
        args.ty.dimension == Dimension::D1 && self.generation == Generation::Gfx9
    }

    fn dimension(&self, args: &TextureArgs) -> &'static str {
        match args.ty.dimension {
            _ if args.ty.is_multisampled() => "2dmsaa",
            Dimension::D1 if !self.is_one_row(args) => "1d",
            Dimension::D2Array => "2darray",
            Dimension::D3 => "3d",
            Dimension::Cube | Dimension::CubeArray => "cube",
            Dimension::D1 | Dimension::D2 => "2d",
        }
    }

    fn scalars(&mut self, value: Option<Value>) -> Vec<Operand> {
        value
            .map(|value| self.value(value))
            .map(|value| self.code.components(&value))
            .unwrap_or_default()
    }

    /// Loads or stores one texel.
    fn transfer(&mut self, args: &TextureArgs, coords: Value, image: Operand) -> Operand {
        let level = args.level.filter(|&level| !self.module.is_zero(level));
        let mut operands = vec![int(ALL_CHANNELS)];
        operands.extend(self.scalars(Some(coords)));
        operands.extend(self.is_one_row(args).then(|| int(0)));
        operands.extend(
            [args.array_index, args.sample_index, level]
                .into_iter()
                .flatten()
                .map(|value| self.value(value)),
        );
        let suffix = format!(
            "{}{}.v4f32.i32",
            if level.is_some() { "mip." } else { "" },
            self.dimension(args)
        );
        let Some(value) = args.value else {
            operands.extend([
                image,
                int(0),
                int(if args.ty.is_storage() { self.coherent() } else { 0 }),
            ]);
            return self.code.call(TEXEL, &format!("amdgcn.image.load.{suffix}"), &operands);
        };
        let value = self.value(value);
        operands.insert(0, self.code.cast("bitcast", &value, TEXEL));
        operands.extend([image, int(0), int(0)]);
        self.code.call("void", &format!("amdgcn.image.store.{suffix}"), &operands)
    }

    fn sample(
        &mut self,
        function: Builtin,
        args: &TextureArgs,
        coords: Value,
        descriptors: [Operand; 2],
    ) -> Option<Operand> {
        let is_gather = matches!(function, TextureGather | TextureGatherCompare);
        let channel =
            args.component.and_then(|component| self.module.as_u32(component)).unwrap_or(0);
        let mut operands = vec![int(if is_gather { 1 << channel } else { ALL_CHANNELS })];
        if let Some(offset) = args.offset {
            // The offset is one dword, with six bits for each axis at the bottom of a byte.
            let axes = (0..self.module.type_of(offset).width()).filter_map(|axis| {
                Some((self.module.component(offset, axis)?.to_bits() as u32 & 0x3f) << (8 * axis))
            });
            operands.push(int(axes.sum()));
        }
        operands.extend(
            [args.bias, args.depth_ref, args.ddx, args.ddy]
                .into_iter()
                .flat_map(|value| self.scalars(value)),
        );
        operands.extend(self.coordinates(args, coords));
        operands.extend(args.level.map(|level| self.convert(Type::F32, level)));
        operands.extend(descriptors.into_iter().chain([flag(false), int(0), int(0)]));

        #[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
        let (level, extra_type) = match function {
            TextureSample | TextureSampleCompare => ("", ""),
            TextureSampleBias => (".b", ".f32"),
            TextureSampleGrad => (".d", ".f32"),
            TextureSampleLevel => (".l", ""),
            TextureSampleCompareLevel | TextureGather | TextureGatherCompare => (".lz", ""),
            _ => return None,
        };
        let [compare, offset] = [(args.depth_ref, ".c"), (args.offset, ".o")]
            .map(|(value, part)| value.map_or("", |_| part));
        let name = format!(
            "amdgcn.image.{}{compare}{level}{offset}.{}.v4f32{extra_type}.f32",
            if is_gather { "gather4" } else { "sample" },
            self.dimension(args)
        );
        Some(self.code.call(TEXEL, &name, &operands))
    }

    fn coordinates(&mut self, args: &TextureArgs, coords: Value) -> Vec<Operand> {
        let (mut coords, layer) = (
            self.scalars(Some(coords)),
            args.array_index.map(|layer| self.convert(Type::F32, layer)),
        );
        if !args.ty.dimension.is_cube() {
            coords.extend(self.is_one_row(args).then(|| float(0.5)).or(layer));
            return coords;
        }
        // For a cube, the hardware takes two coordinates on a face, each from 1 to 2. The third is
        // the number of the face plus eight times the layer.
        let code = &mut self.code;
        let [s, t, major, face] = ["sc", "tc", "ma", "id"]
            .map(|part| code.call("float", &format!("amdgcn.cube{part}"), &coords));
        let major = code.call_generic("fabs", &[major]);
        let scale = code.binary("fdiv", &float(1.0), &major);
        let [s, t] =
            [s, t].map(|axis| code.call_generic("fma", &[axis, scale.clone(), float(1.5)]));
        let face = layer.map_or(face.clone(), |layer| {
            let layer = code.call_generic("maxnum", &[layer, float(0.0)]);
            code.call_generic("fma", &[layer, float(8.0), face])
        });
        vec![s, t, face]
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
    fn query(
        &mut self,
        function: Builtin,
        ty: Type,
        args: &TextureArgs,
        image: Operand,
    ) -> Option<Operand> {
        if function == TextureNumSamples {
            // The descriptor of a multisampled image has the logarithm of the sample count in the
            // field where others have their last mip level.
            let dword = self.code.component(&image, &int(3));
            let logarithm = self.code.bits(&dword, 16, 4);
            return Some(self.code.binary("shl", &int(1), &logarithm));
        }
        let (level, name) = (
            args.level.map_or(int(0), |level| self.value(level)),
            format!("amdgcn.image.getresinfo.{}.v4f32.i32", self.dimension(args)),
        );
        let info = self.code.call(TEXEL, &name, &[int(ALL_CHANNELS), level, image, int(0), int(0)]);
        let info = self.code.cast("bitcast", &info, "<4 x i32>");
        let info = self.code.components(&info);
        Some(match function {
            TextureNumLevels => info[3].clone(),
            TextureNumLayers if args.ty.dimension.is_cube() => {
                self.code.binary("udiv", &info[2], &int(6))
            }
            TextureNumLayers => info[2].clone(),
            TextureDimensions => self.code.gather(&info[..ty.width() as usize]),
            _ => return None,
        })
    }
}
