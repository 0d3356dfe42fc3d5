//! Texture functions, which are methods in HLSL.

use chiaro_c_like::{Dialect, Expressions, Precedence, Templates};
use chiaro_ir::{Builtin, Dimension, Scalar, Span, TextureArgs, Type, Value};

use super::Printer;
use super::types::{has_scalar_texels, is_written, norm_modifier};

impl Printer<'_> {
    #[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
    pub(super) fn texture_call(&mut self, function: Builtin, args: &TextureArgs, ty: Type) {
        use Builtin::*;
        let method = match function {
            TextureDimensions => return self.query(args, &".xyz"[..=ty.width() as usize]),
            TextureNumLayers => return self.query(args, ".z"),
            TextureNumLevels | TextureNumSamples => return self.query(args, ".w"),
            TextureLoad | TextureStore => return self.texel_access(args, ty),
            TextureAtomicAdd => return self.texel_atomic("InterlockedAdd(", args),
            TextureAtomicAnd => return self.texel_atomic("InterlockedAnd(", args),
            TextureAtomicMax => return self.texel_atomic("InterlockedMax(", args),
            TextureAtomicMin => return self.texel_atomic("InterlockedMin(", args),
            TextureAtomicOr => return self.texel_atomic("InterlockedOr(", args),
            TextureAtomicXor => return self.texel_atomic("InterlockedXor(", args),
            TextureGather => match args.component.and_then(|it| self.module.as_u32(it)) {
                Some(1) => ".GatherGreen(",
                Some(2) => ".GatherBlue(",
                Some(3) => ".GatherAlpha(",
                _ => ".GatherRed(",
            },
            TextureGatherCompare => ".GatherCmp(",
            TextureSample => ".Sample(",
            TextureSampleBias => ".SampleBias(",
            TextureSampleCompare => ".SampleCmp(",
            TextureSampleCompareLevel => ".SampleCmpLevelZero(",
            TextureSampleGrad => ".SampleGrad(",
            TextureSampleLevel => ".SampleLevel(",
            _ => return self.w.lacks_function(args.texture, function),
        };
        self.expression(args.texture, Precedence::Postfix);
        self.w.push(method);
        self.optional("$0, ", args.sampler);
        self.packed(Scalar::F32, [args.coords, args.array_index, None], false);
        for value in [args.level, args.bias, args.depth_ref, args.ddx, args.ddy, args.offset] {
            self.optional(", $0", value);
        }
        self.w.push(")");
    }

    fn texel_access(&mut self, args: &TextureArgs, ty: Type) {
        if args.value.is_some() {
            self.texel(args);
            self.optional(if has_scalar_texels(args.ty) { " = #0.x" } else { " = $0" }, args.value);
        } else if has_scalar_texels(args.ty) {
            self.template("$T(", ty, &[]);
            self.texel(args);
            self.w.push(", 0, 0, 1)");
        } else {
            self.texel(args);
        }
    }

    #[cold]
    fn texel_atomic(&mut self, call: &str, args: &TextureArgs) {
        if args.ty.scalar() == Scalar::U64 {
            // A texture can be bound only through a descriptor heap.
            for feature in [
                "AtomicInt64OnTypedResourceSupported",
                "AtomicInt64OnDescriptorHeapResourceSupported",
            ] {
                self.require(6, feature, Span::NONE, "texture_storage<r64uint, atomic>");
            }
        }
        self.w.push(call);
        self.texel(args);
        self.optional(", $A($0))", args.value);
    }

    /// Writes one texel, which is a place in memory if the shader may write the texture.
    fn texel(&mut self, args: &TextureArgs) {
        self.expression(args.texture, Precedence::Postfix);
        let place = [args.coords, args.array_index, args.level];
        if is_written(args.ty) {
            self.w.push("[");
            self.packed(Scalar::U32, place, false);
            self.w.push("]");
            return;
        }
        self.w.push(".Load(");
        self.packed(Scalar::I32, place, args.ty.is_storage());
        self.optional(", $0", args.sample_index);
        self.w.push(")");
    }

    /// Writes the parts that are present as one scalar or vector, perhaps with a level of 0.
    fn packed(&mut self, scalar: Scalar, parts: [Option<Value>; 3], ends_in_zero: bool) {
        let (module, parts) = (self.module, parts.into_iter().flatten());
        if let Some(only) = parts.clone().next()
            && parts.clone().count() == 1
            && !ends_in_zero
        {
            return self.converted(scalar, only);
        }
        let width = parts.clone().map(|part| module.type_of(part).width()).sum::<u32>();
        self.write_type(Type::vector(scalar, width + u32::from(ends_in_zero)));
        self.w.push("(");
        self.separated(parts, Self::argument);
        self.w.push(if ends_in_zero { ", 0)" } else { ")" });
    }

    /// Writes a swizzle of a helper's result, whose components are the width, the height, the depth
    /// or number of layers, and the number of levels or samples.
    fn query(&mut self, args: &TextureArgs, swizzle: &str) {
        let (texture, ty) = (args.ty, self.module.type_of(args.texture));
        let is_ordered =
            self.module.as_global(args.texture).is_some_and(|it| self.module[it].ordered);
        let key = ("wgsl_dimensions", ty, if is_ordered { Type::BOOL } else { Type::VOID });
        // Two overloads may not differ in just a modifier.
        let modifier = norm_modifier(texture).filter(|_| self.is_for_fxc);
        let name = |this: &mut Self| {
            this.w.push("wgsl_");
            modifier.inspect(|it| _ = this.w.push(it).push("_"));
            this.w.push("dimensions(");
        };
        self.declaration_once(key, |this| {
            this.w.push("uint4 ");
            name(this);
            this.texture_type(texture, is_ordered, false);
            this.w.push(
                " source, uint level) {\n    uint4 size = (uint4)1;\n    source.GetDimensions(",
            );
            // The text must follow from the HLSL type alone, as only equal helpers are merged. A
            // storage texture that is only read has the type of a sampled one, and so has levels.
            let has_levels = !is_written(texture) && !texture.is_multisampled();
            this.w.push(if has_levels { "level, " } else { "" });
            this.w.push(match texture.dimension {
                Dimension::D1 => "size.x",
                Dimension::D2 | Dimension::Cube => "size.x, size.y",
                Dimension::D2Array | Dimension::D3 | Dimension::CubeArray => {
                    "size.x, size.y, size.z"
                }
            });
            this.w.push(if is_written(texture) { "" } else { ", size.w" });
            this.w.push(");\n    return size;\n}");
        });
        name(self);
        self.template("$0, ", ty, &[args.texture]);
        match args.level {
            Some(level) => self.converted(Scalar::U32, level),
            None => _ = self.w.push("0u"),
        }
        self.w.push(")").push(swizzle);
    }
}
