//! Builtin functions other than those of textures, atomics, rays and meshes.

use chiaro_c_like::{Expressions, Templates};
use chiaro_ir::{Builtin, BuiltinClass, List, Type, Value};

use super::Printer;
use crate::Version;

const FREXP: &str = "$T wgsl_frexp($A e) {
    $I power;
    $A part = frexp(e, power);
    return {part, power};
}";
const MODF: &str = "$T wgsl_modf($A e) {
    $A whole;
    $A part = modf(e, whole);
    return {part, whole};
}";
const BALLOT: &str = "uint4 wgsl_ballot(bool predicate) {
    return uint4(as_type<uint2>((simd_vote::vote_t)simd_ballot(predicate)), 0u, 0u);
}";
const OPAQUE: &str = "uint wgsl_opaque(uint e) {
    volatile uint copy = e;
    return copy;
}";

impl Printer<'_> {
    pub(super) fn builtin(&mut self, inst: Value, function: Builtin, args: List) {
        let (module, ty) = (self.module, self.module.type_of(inst));
        if let Some(args) = module.texture_args(function, args) {
            return self.texture_call(function, &args, ty);
        }
        let args = module.list(args);
        let type_at = |at: Option<&Value>| at.map_or(Type::VOID, |&arg| module.type_of(arg));
        let (first, last) = (type_at(args.first()), type_at(args.last()));
        #[expect(clippy::wildcard_enum_match_arm, reason = "the tables below have the rest")]
        match function.class() {
            BuiltinClass::Atomic => return self.atomic(inst, function, args),
            BuiltinClass::RayQuery | BuiltinClass::RayHit => {
                return self.ray_call(inst, function, args);
            }
            BuiltinClass::Mesh => return self.mesh_call(function, args),
            BuiltinClass::Subgroup => {
                let span = module.span(inst);
                self.needs.raise(&mut self.w, Version::new(2, 3), span, function.name());
                if first.scalar().is_some_and(|scalar| scalar.size() == 8) {
                    self.w.lacks(span, &format!("`{function}` of 64-bit numbers"));
                }
            }
            BuiltinClass::Barrier
                if function == Builtin::WorkgroupBarrier && self.orders_payload() =>
            {
                self.w.push(
                    "threadgroup_barrier(mem_flags::mem_threadgroup | mem_flags::mem_object_data)",
                );
                return;
            }
            _ => {}
        }
        if let Some(helper) = helper(function) {
            self.call_helper(helper, ty, args);
        } else if let Some(template) = template(function, first, last) {
            self.template(template, ty, args);
        } else if let Some(name) = name(function, first) {
            self.w.push(name);
            self.arguments(args);
        } else {
            self.w.lacks_function(inst, function);
        }
    }
}

/// The definition of a function of our own that stands for this one.
#[expect(clippy::wildcard_enum_match_arm, reason = "a function that no table has is refused")]
fn helper(function: Builtin) -> Option<&'static str> {
    match function {
        Builtin::Frexp => Some(FREXP),
        Builtin::Modf => Some(MODF),
        Builtin::Opaque => Some(OPAQUE),
        Builtin::SubgroupBallot => Some(BALLOT),
        _ => None,
    }
}

/// The template for a function that is more than a call with the same arguments.
#[expect(clippy::wildcard_enum_match_arm, reason = "a function that no table has is refused")]
fn template(function: Builtin, first: Type, last: Type) -> Option<&'static str> {
    use Builtin::*;
    Some(match function {
        All | Any if first.is_scalar() => "#0",
        Mix if first != last => "mix($0, $1, $T($2))",
        Select if first.width() != last.width() => "select($0, $1, $B($2))",
        QuantizeToF16 => "$T($H($0))",
        Pack2x16float => "as_type<uint>(half2($0))",
        Unpack2x16float => "float2(as_type<half2>($0))",
        StorageBarrier => "threadgroup_barrier(mem_flags::mem_device)",
        TextureBarrier => "threadgroup_barrier(mem_flags::mem_texture)",
        WorkgroupBarrier => "threadgroup_barrier(mem_flags::mem_threadgroup)",
        SubgroupBarrier => "simdgroup_barrier(mem_flags::mem_threadgroup | mem_flags::mem_device)",
        // Metal needs no such mark.
        NonUniform => "#0",
        QuadSwapX => "quad_shuffle_xor($0, 1u)",
        QuadSwapY => "quad_shuffle_xor($0, 2u)",
        QuadSwapDiagonal => "quad_shuffle_xor($0, 3u)",
        _ => return None,
    })
}

/// The name of Metal's function that takes the same arguments.
#[expect(clippy::wildcard_enum_match_arm, reason = "a function that no table has is refused")]
fn name(function: Builtin, first: Type) -> Option<&'static str> {
    use Builtin::*;
    Some(match function {
        Abs | Acos | Acosh | All | Any | Asin | Asinh | Atan | Atan2 | Atanh | Ceil | Clamp
        | Cos | Cosh | Cross | Determinant | Distance | Exp | Exp2 | Floor | Fma | Fract
        | Ldexp | Length | Log | Log2 | Max | Min | Mix | Normalize | Reflect | Refract
        | Saturate | Select | Sign | Sin | Sinh | Smoothstep | Sqrt | Step | Tan | Tanh
        | Transpose | Trunc => function.name(),
        Dot if first.is_float() => "dot",
        CountLeadingZeros => "clz",
        CountOneBits => "popcount",
        CountTrailingZeros => "ctz",
        Dpdx | DpdxCoarse | DpdxFine => "dfdx",
        Dpdy | DpdyCoarse | DpdyFine => "dfdy",
        Fwidth | FwidthCoarse | FwidthFine => "fwidth",
        ExtractBits => "extract_bits",
        FaceForward => "faceforward",
        InsertBits => "insert_bits",
        InverseSqrt => "rsqrt",
        Pow => "powr",
        ReverseBits => "reverse_bits",
        // Metal's `round` takes ties away from zero.
        Round => "rint",
        Pack4x8snorm => "pack_float_to_snorm4x8",
        Pack4x8unorm => "pack_float_to_unorm4x8",
        Pack2x16snorm => "pack_float_to_snorm2x16",
        Pack2x16unorm => "pack_float_to_unorm2x16",
        Unpack4x8snorm => "unpack_snorm4x8_to_float",
        Unpack4x8unorm => "unpack_unorm4x8_to_float",
        Unpack2x16snorm => "unpack_snorm2x16_to_float",
        Unpack2x16unorm => "unpack_unorm2x16_to_float",
        QuadBroadcast => "quad_broadcast",
        SubgroupAdd => "simd_sum",
        SubgroupExclusiveAdd => "simd_prefix_exclusive_sum",
        SubgroupInclusiveAdd => "simd_prefix_inclusive_sum",
        SubgroupMul => "simd_product",
        SubgroupExclusiveMul => "simd_prefix_exclusive_product",
        SubgroupInclusiveMul => "simd_prefix_inclusive_product",
        SubgroupAll => "simd_all",
        SubgroupAny => "simd_any",
        SubgroupAnd => "simd_and",
        SubgroupOr => "simd_or",
        SubgroupXor => "simd_xor",
        SubgroupMax => "simd_max",
        SubgroupMin => "simd_min",
        SubgroupBroadcast => "simd_broadcast",
        SubgroupBroadcastFirst => "simd_broadcast_first",
        SubgroupElect => "simd_is_first",
        SubgroupShuffle => "simd_shuffle",
        SubgroupShuffleDown => "simd_shuffle_down",
        SubgroupShuffleUp => "simd_shuffle_up",
        SubgroupShuffleXor => "simd_shuffle_xor",
        _ => return None,
    })
}
