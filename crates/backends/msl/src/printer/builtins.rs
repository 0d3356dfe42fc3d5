//! Builtin functions other than those of textures.

use chiaro_c_like::{Expressions, Templates};
use chiaro_ir::{AddressSpace, Builtin, BuiltinClass, List, Scalar, Type, Value};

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

/// The helper for an atomic in this address space.
macro_rules! compare_exchange {
    ($space:literal, $scalar:literal) => {
        concat!(
            concat!("$T wgsl_compare_exchange_", $space),
            concat!("(", $space, " $A& p, ", $scalar, " old, ", $scalar, " value) {\n"),
            "    bool exchanged = atomic_compare_exchange_weak_explicit(\n",
            "        &p, &old, value, memory_order_relaxed, memory_order_relaxed);\n",
            "    return {old, exchanged};\n}"
        )
    };
}

impl Printer<'_> {
    pub(super) fn builtin(&mut self, inst: Value, function: Builtin, args: List) {
        let (module, ty) = (self.module, self.module.type_of(inst));
        if let Some(args) = module.texture_args(function, args) {
            return self.texture_call(function, &args, ty);
        }
        let args = module.list(args);
        let type_at = |at: Option<&Value>| at.map_or(Type::VOID, |&arg| module.type_of(arg));
        let (first, last) = (type_at(args.first()), type_at(args.last()));
        if function.class() == BuiltinClass::Subgroup {
            self.needs.raise(&mut self.w, Version::new(2, 3), module.span(inst), function.name());
        }
        if let Some(helper) = helper(function, first, last) {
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
fn helper(function: Builtin, first: Type, last: Type) -> Option<&'static str> {
    match function {
        Builtin::Frexp => Some(FREXP),
        Builtin::Modf => Some(MODF),
        Builtin::SubgroupBallot => Some(BALLOT),
        Builtin::AtomicCompareExchangeWeak => compare_exchange(first.space()?, last.scalar()?),
        _ => None,
    }
}

fn compare_exchange(space: AddressSpace, scalar: Scalar) -> Option<&'static str> {
    use AddressSpace::*;
    let is_threadgroup = match space {
        Workgroup => true,
        Storage => false,
        Function | Private | Uniform | Immediate | PixelLocal | TaskPayload | Input | Output => {
            return None;
        }
    };
    Some(match scalar {
        Scalar::I32 if is_threadgroup => compare_exchange!("threadgroup", "int"),
        Scalar::U32 if is_threadgroup => compare_exchange!("threadgroup", "uint"),
        Scalar::I32 => compare_exchange!("device", "int"),
        Scalar::U32 => compare_exchange!("device", "uint"),
        Scalar::Bool
        | Scalar::F32
        | Scalar::F16
        | Scalar::AbstractInt
        | Scalar::AbstractFloat
        | Scalar::I16
        | Scalar::U16
        | Scalar::I64
        | Scalar::U64
        | Scalar::F64 => {
            return None;
        }
    })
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
        AtomicLoad => "atomic_load_explicit(&#0, memory_order_relaxed)",
        AtomicStore => "atomic_store_explicit(&#0, $1, memory_order_relaxed)",
        AtomicExchange => "atomic_exchange_explicit(&#0, $1, memory_order_relaxed)",
        AtomicAdd => "atomic_fetch_add_explicit(&#0, $1, memory_order_relaxed)",
        AtomicSub => "atomic_fetch_sub_explicit(&#0, $1, memory_order_relaxed)",
        AtomicMax => "atomic_fetch_max_explicit(&#0, $1, memory_order_relaxed)",
        AtomicMin => "atomic_fetch_min_explicit(&#0, $1, memory_order_relaxed)",
        AtomicAnd => "atomic_fetch_and_explicit(&#0, $1, memory_order_relaxed)",
        AtomicOr => "atomic_fetch_or_explicit(&#0, $1, memory_order_relaxed)",
        AtomicXor => "atomic_fetch_xor_explicit(&#0, $1, memory_order_relaxed)",
        StorageBarrier => "threadgroup_barrier(mem_flags::mem_device)",
        TextureBarrier => "threadgroup_barrier(mem_flags::mem_texture)",
        WorkgroupBarrier => "threadgroup_barrier(mem_flags::mem_threadgroup)",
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
