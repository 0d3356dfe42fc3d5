//! Texture functions, which are methods in Metal.

use chiaro_c_like::{Expressions, Precedence, Templates};
use chiaro_ir::{
    Access, Builtin, Dimension, Feature, Module, Scalar, Span, Texture, TextureArgs, TextureClass,
    Type,
};

use chiaro_lowering::devices::Workaround;

use super::Printer;
use crate::Version;

impl Printer<'_> {
    #[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
    pub(super) fn texture_call(&mut self, function: Builtin, args: &TextureArgs, ty: Type) {
        use Builtin::*;
        let method = match function {
            TextureDimensions => return self.dimensions(args, ty),
            TextureLoad => return self.texel_access(".read(", args),
            TextureStore => return self.texel_access(".write(", args),
            _ if let Some(method) = atomic_method(function, args.ty.scalar()) => {
                self.require(Version::new(3, 1), "Texture atomics", Span::NONE, function.name());
                return self.texel_access(method, args);
            }
            TextureNumLayers => "#0.get_array_size()",
            TextureNumLevels => "#0.get_num_mip_levels()",
            TextureNumSamples => "#0.get_num_samples()",
            TextureGather => "#0.gather(",
            TextureGatherCompare => "#0.gather_compare(",
            TextureSampleCompare | TextureSampleCompareLevel => "#0.sample_compare(",
            TextureSample | TextureSampleBias | TextureSampleGrad | TextureSampleLevel => {
                "#0.sample("
            }
            _ => return self.w.lacks_function(args.texture, function),
        };
        self.template(method, ty, &[args.texture]);
        if args.sampler.is_some() {
            self.sampling_arguments(function, args);
            self.w.push(")");
        }
    }

    fn sampling_arguments(&mut self, function: Builtin, args: &TextureArgs) {
        let dimension = args.ty.dimension;
        self.optional("$0", args.sampler);
        self.optional(", $0", args.coords);
        self.optional(", $0", args.array_index);
        self.optional(", $0", args.depth_ref);
        self.optional(", bias($0)", args.bias);
        // A 1D texture has just one level in Metal, and its methods take none.
        self.optional(", level($0)", args.level.filter(|_| dimension != Dimension::D1));
        if function == Builtin::TextureSampleCompareLevel {
            self.w.push(", level(0)");
        }
        if let (Some(ddx), Some(ddy)) = (args.ddx, args.ddy) {
            self.w.push(match dimension {
                Dimension::D3 => ", gradient3d",
                Dimension::Cube | Dimension::CubeArray => ", gradientcube",
                Dimension::D1 | Dimension::D2 | Dimension::D2Array => ", gradient2d",
            });
            self.arguments(&[ddx, ddy]);
        }
        self.optional(", $0", args.offset);
        if let Some(component) = args.component.and_then(|it| self.module.as_u32(it)) {
            // The component comes after the offset, which cubes do not have.
            if args.offset.is_none() && !dimension.is_cube() {
                self.w.push(", int2(0)");
            }
            self.w.push(", component::").push(["x", "y", "z", "w"][component as usize % 4]);
        }
    }

    fn dimensions(&mut self, args: &TextureArgs, ty: Type) {
        if ty.is_scalar() {
            return self.template("#0.get_width()", ty, &[args.texture]);
        }
        self.write_type(ty.with_scalar(Scalar::U32));
        self.w.push("(");
        let methods = ["#0.get_width(", "#0.get_height(", "#0.get_depth("];
        self.separated(&methods[..ty.width() as usize], |this, method| {
            this.template(method, ty, &[args.texture]);
            if let Some(level) = args.level {
                this.converted(Scalar::U32, level);
            }
            this.w.push(")");
        });
        self.w.push(")");
    }

    fn texel_access(&mut self, method: &str, args: &TextureArgs) {
        let is_fenced = args.value.is_some() && needs_fences(self.module, args.ty);
        if is_fenced && self.workarounds.has(Workaround::FenceBeforeWrite) {
            self.template("#0.fence();", Type::VOID, &[args.texture]);
            self.w.line();
        }
        self.expression(args.texture, Precedence::Postfix);
        self.w.push(method);
        // A texel to write comes first. The operand of an atomic is a scalar, and comes last.
        let operand = args.value.filter(|&value| self.module.type_of(value).is_scalar());
        self.optional("$0, ", args.value.filter(|_| operand.is_none()));
        let level = args.level.filter(|_| args.ty.dimension != Dimension::D1);
        let place = [args.coords, args.array_index, level, args.sample_index];
        self.separated(place.into_iter().flatten(), |this, it| this.converted(Scalar::U32, it));
        self.optional(", $A4($0)", operand);
        self.w.push(")");
        if is_fenced {
            self.w.push(";").line();
            self.template("#0.fence()", Type::VOID, &[args.texture]);
        }
    }
}

/// The method for an atomic function on texels of this scalar.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other function is no atomic")]
fn atomic_method(function: Builtin, scalar: Scalar) -> Option<&'static str> {
    use Builtin::*;
    Some(match function {
        TextureAtomicMax if scalar == Scalar::U64 => ".atomic_max(",
        TextureAtomicMin if scalar == Scalar::U64 => ".atomic_min(",
        TextureAtomicAdd => ".atomic_fetch_add(",
        TextureAtomicAnd => ".atomic_fetch_and(",
        TextureAtomicMax => ".atomic_fetch_max(",
        TextureAtomicMin => ".atomic_fetch_min(",
        TextureAtomicOr => ".atomic_fetch_or(",
        TextureAtomicXor => ".atomic_fetch_xor(",
        _ => return None,
    })
}

/// Whether a write to this texture needs a fence on each side, as the shader may also read it.
///
/// Without them, even the same invocation's earlier read may see the new texel, and its later read
/// the old one. Atomics need none among themselves.
pub(super) fn needs_fences(module: &Module, texture: Texture) -> bool {
    let has = |function| module.may_contain(Feature::Builtin(function));
    let TextureClass::Storage { access, .. } = texture.class else { return false };
    match access {
        Access::ReadWrite => true,
        Access::Atomic => has(Builtin::TextureLoad) || has(Builtin::TextureStore),
        Access::Read | Access::Write => false,
    }
}
