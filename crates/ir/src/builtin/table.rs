// Written by `cargo xtask codegen` from crates/ir/builtins.def. Do not edit.

use super::pattern::{Element::*, Pattern::*, PointerKind, Shape::*, TextureKind::*};
use super::predeclared::Predeclared::*;
use super::{BuiltinClass, Definition, Overload};
use crate::{Access, Dimension::*, Scalar::*, types::Scalars};

/// A builtin function, with the name and meaning that WGSL gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Builtin {
    /// `abs`
    Abs,
    /// `acos`
    Acos,
    /// `acosh`
    Acosh,
    /// `all`
    All,
    /// `any`
    Any,
    /// `arrayLength`
    ArrayLength,
    /// `asin`
    Asin,
    /// `asinh`
    Asinh,
    /// `atCenter`
    AtCenter,
    /// `atan`
    Atan,
    /// `atan2`
    Atan2,
    /// `atanh`
    Atanh,
    /// `atomicAdd`
    AtomicAdd,
    /// `atomicAnd`
    AtomicAnd,
    /// `atomicCompareExchangeWeak`
    AtomicCompareExchangeWeak,
    /// `atomicExchange`
    AtomicExchange,
    /// `atomicLoad`
    AtomicLoad,
    /// `atomicMax`
    AtomicMax,
    /// `atomicMin`
    AtomicMin,
    /// `atomicOr`
    AtomicOr,
    /// `atomicStore`
    AtomicStore,
    /// `atomicStoreMax`
    AtomicStoreMax,
    /// `atomicStoreMin`
    AtomicStoreMin,
    /// `atomicSub`
    AtomicSub,
    /// `atomicXor`
    AtomicXor,
    /// `beginInterlock`
    BeginInterlock,
    /// `bufferArrayView`
    BufferArrayView,
    /// `bufferLength`
    BufferLength,
    /// `bufferView`
    BufferView,
    /// `ceil`
    Ceil,
    /// `clamp`
    Clamp,
    /// `cos`
    Cos,
    /// `cosh`
    Cosh,
    /// `countLeadingZeros`
    CountLeadingZeros,
    /// `countOneBits`
    CountOneBits,
    /// `countTrailingZeros`
    CountTrailingZeros,
    /// `cross`
    Cross,
    /// `degrees`
    Degrees,
    /// `determinant`
    Determinant,
    /// `distance`
    Distance,
    /// `dot`
    Dot,
    /// `dot4I8Packed`
    Dot4I8Packed,
    /// `dot4U8Packed`
    Dot4U8Packed,
    /// `dpdx`
    Dpdx,
    /// `dpdxCoarse`
    DpdxCoarse,
    /// `dpdxFine`
    DpdxFine,
    /// `dpdy`
    Dpdy,
    /// `dpdyCoarse`
    DpdyCoarse,
    /// `dpdyFine`
    DpdyFine,
    /// `emitMeshTasks`
    EmitMeshTasks,
    /// `endInterlock`
    EndInterlock,
    /// `exp`
    Exp,
    /// `exp2`
    Exp2,
    /// `extractBits`
    ExtractBits,
    /// `faceForward`
    FaceForward,
    /// `firstLeadingBit`
    FirstLeadingBit,
    /// `firstTrailingBit`
    FirstTrailingBit,
    /// `floor`
    Floor,
    /// `fma`
    Fma,
    /// `fract`
    Fract,
    /// `frexp`
    Frexp,
    /// `fwidth`
    Fwidth,
    /// `fwidthCoarse`
    FwidthCoarse,
    /// `fwidthFine`
    FwidthFine,
    /// `getCandidateHitVertexPositions`
    GetCandidateHitVertexPositions,
    /// `getCommittedHitVertexPositions`
    GetCommittedHitVertexPositions,
    /// `hitBarycentrics`
    HitBarycentrics,
    /// `hitDistance`
    HitDistance,
    /// `hitFrontFace`
    HitFrontFace,
    /// `hitGeometryIndex`
    HitGeometryIndex,
    /// `hitInstanceCustomData`
    HitInstanceCustomData,
    /// `hitInstanceIndex`
    HitInstanceIndex,
    /// `hitKind`
    HitKind,
    /// `hitObjectToWorld`
    HitObjectToWorld,
    /// `hitPrimitiveIndex`
    HitPrimitiveIndex,
    /// `hitRecordOffset`
    HitRecordOffset,
    /// `hitVertexPositions`
    HitVertexPositions,
    /// `hitWorldToObject`
    HitWorldToObject,
    /// `insertBits`
    InsertBits,
    /// `inverseSqrt`
    InverseSqrt,
    /// `isGiven`
    IsGiven,
    /// `ldexp`
    Ldexp,
    /// `length`
    Length,
    /// `log`
    Log,
    /// `log2`
    Log2,
    /// `max`
    Max,
    /// `min`
    Min,
    /// `mix`
    Mix,
    /// `modf`
    Modf,
    /// `nonUniform`
    NonUniform,
    /// `normalize`
    Normalize,
    /// `opaque`
    Opaque,
    /// `pack2x16float`
    Pack2x16float,
    /// `pack2x16snorm`
    Pack2x16snorm,
    /// `pack2x16unorm`
    Pack2x16unorm,
    /// `pack4x8snorm`
    Pack4x8snorm,
    /// `pack4x8unorm`
    Pack4x8unorm,
    /// `pack4xI8`
    Pack4xI8,
    /// `pack4xI8Clamp`
    Pack4xI8Clamp,
    /// `pack4xU8`
    Pack4xU8,
    /// `pack4xU8Clamp`
    Pack4xU8Clamp,
    /// `pow`
    Pow,
    /// `quadBroadcast`
    QuadBroadcast,
    /// `quadSwapDiagonal`
    QuadSwapDiagonal,
    /// `quadSwapX`
    QuadSwapX,
    /// `quadSwapY`
    QuadSwapY,
    /// `quantizeToF16`
    QuantizeToF16,
    /// `radians`
    Radians,
    /// `rayQueryConfirmIntersection`
    RayQueryConfirmIntersection,
    /// `rayQueryGenerateIntersection`
    RayQueryGenerateIntersection,
    /// `rayQueryGetCandidateIntersection`
    RayQueryGetCandidateIntersection,
    /// `rayQueryGetCommittedIntersection`
    RayQueryGetCommittedIntersection,
    /// `rayQueryInitialize`
    RayQueryInitialize,
    /// `rayQueryProceed`
    RayQueryProceed,
    /// `rayQueryTerminate`
    RayQueryTerminate,
    /// `reflect`
    Reflect,
    /// `refract`
    Refract,
    /// `reverseBits`
    ReverseBits,
    /// `round`
    Round,
    /// `saturate`
    Saturate,
    /// `select`
    Select,
    /// `setMeshCounts`
    SetMeshCounts,
    /// `setMeshPrimitive`
    SetMeshPrimitive,
    /// `setMeshVertex`
    SetMeshVertex,
    /// `sign`
    Sign,
    /// `sin`
    Sin,
    /// `sinh`
    Sinh,
    /// `smoothstep`
    Smoothstep,
    /// `sqrt`
    Sqrt,
    /// `step`
    Step,
    /// `storageBarrier`
    StorageBarrier,
    /// `subgroupAdd`
    SubgroupAdd,
    /// `subgroupAll`
    SubgroupAll,
    /// `subgroupAnd`
    SubgroupAnd,
    /// `subgroupAny`
    SubgroupAny,
    /// `subgroupBallot`
    SubgroupBallot,
    /// `subgroupBarrier`
    SubgroupBarrier,
    /// `subgroupBroadcast`
    SubgroupBroadcast,
    /// `subgroupBroadcastFirst`
    SubgroupBroadcastFirst,
    /// `subgroupElect`
    SubgroupElect,
    /// `subgroupExclusiveAdd`
    SubgroupExclusiveAdd,
    /// `subgroupExclusiveMul`
    SubgroupExclusiveMul,
    /// `subgroupInclusiveAdd`
    SubgroupInclusiveAdd,
    /// `subgroupInclusiveMul`
    SubgroupInclusiveMul,
    /// `subgroupMax`
    SubgroupMax,
    /// `subgroupMin`
    SubgroupMin,
    /// `subgroupMul`
    SubgroupMul,
    /// `subgroupOr`
    SubgroupOr,
    /// `subgroupShuffle`
    SubgroupShuffle,
    /// `subgroupShuffleDown`
    SubgroupShuffleDown,
    /// `subgroupShuffleUp`
    SubgroupShuffleUp,
    /// `subgroupShuffleXor`
    SubgroupShuffleXor,
    /// `subgroupXor`
    SubgroupXor,
    /// `tan`
    Tan,
    /// `tanh`
    Tanh,
    /// `textureAtomicAdd`
    TextureAtomicAdd,
    /// `textureAtomicAnd`
    TextureAtomicAnd,
    /// `textureAtomicMax`
    TextureAtomicMax,
    /// `textureAtomicMin`
    TextureAtomicMin,
    /// `textureAtomicOr`
    TextureAtomicOr,
    /// `textureAtomicXor`
    TextureAtomicXor,
    /// `textureBarrier`
    TextureBarrier,
    /// `textureDimensions`
    TextureDimensions,
    /// `textureGather`
    TextureGather,
    /// `textureGatherCompare`
    TextureGatherCompare,
    /// `textureLoad`
    TextureLoad,
    /// `textureNumLayers`
    TextureNumLayers,
    /// `textureNumLevels`
    TextureNumLevels,
    /// `textureNumSamples`
    TextureNumSamples,
    /// `textureSample`
    TextureSample,
    /// `textureSampleBaseClampToEdge`
    TextureSampleBaseClampToEdge,
    /// `textureSampleBias`
    TextureSampleBias,
    /// `textureSampleCompare`
    TextureSampleCompare,
    /// `textureSampleCompareLevel`
    TextureSampleCompareLevel,
    /// `textureSampleGrad`
    TextureSampleGrad,
    /// `textureSampleLevel`
    TextureSampleLevel,
    /// `textureStore`
    TextureStore,
    /// `transpose`
    Transpose,
    /// `trunc`
    Trunc,
    /// `unpack2x16float`
    Unpack2x16float,
    /// `unpack2x16snorm`
    Unpack2x16snorm,
    /// `unpack2x16unorm`
    Unpack2x16unorm,
    /// `unpack4x8snorm`
    Unpack4x8snorm,
    /// `unpack4x8unorm`
    Unpack4x8unorm,
    /// `unpack4xI8`
    Unpack4xI8,
    /// `unpack4xU8`
    Unpack4xU8,
    /// `workgroupBarrier`
    WorkgroupBarrier,
    /// `workgroupUniformLoad`
    WorkgroupUniformLoad,
}

/// In the order of the enum, which is sorted by name.
pub(super) static DEFINITIONS: [Definition; 188] = [
    Definition { builtin: Builtin::Abs, name: "abs", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::NUMERIC },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::NUMERIC },
    ] },
    Definition { builtin: Builtin::Acos, name: "acos", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::Acosh, name: "acosh", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::All, name: "all", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: bool) -> bool", params: &[Numeric(Width(1), Is(Bool))], result: Numeric(Width(1), Is(Bool)), scalars: Scalars::SCALAR },
        Overload { text: "(e: vecN<bool>) -> bool", params: &[Numeric(VecN, Is(Bool))], result: Numeric(Width(1), Is(Bool)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Any, name: "any", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: bool) -> bool", params: &[Numeric(Width(1), Is(Bool))], result: Numeric(Width(1), Is(Bool)), scalars: Scalars::SCALAR },
        Overload { text: "(e: vecN<bool>) -> bool", params: &[Numeric(VecN, Is(Bool))], result: Numeric(Width(1), Is(Bool)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::ArrayLength, name: "arrayLength", class: BuiltinClass::Buffer, overloads: &[
        Overload { text: "(p: ptr<AS, array<E>, AM>) -> u32", params: &[Pointer(PointerKind::RuntimeArray)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Asin, name: "asin", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::Asinh, name: "asinh", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::AtCenter, name: "atCenter", class: BuiltinClass::Hint, overloads: &[
        Overload { text: "(input: f32) -> f32", params: &[Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Atan, name: "atan", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::Atan2, name: "atan2", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(y: T, x: T) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(y: vecN<T>, x: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::Atanh, name: "atanh", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::AtomicAdd, name: "atomicAdd", class: BuiltinClass::Atomic, overloads: &[
        Overload { text: "(p: ptr<AS, atomic<T>, read_write>, value: T) -> T", params: &[Pointer(PointerKind::Atomic), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::AtomicAnd, name: "atomicAnd", class: BuiltinClass::Atomic, overloads: &[
        Overload { text: "(p: ptr<AS, atomic<T>, read_write>, value: T) -> T", params: &[Pointer(PointerKind::Atomic), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::AtomicCompareExchangeWeak, name: "atomicCompareExchangeWeak", class: BuiltinClass::Atomic, overloads: &[
        Overload { text: "(p: ptr<AS, atomic<T>, read_write>, expected: T, value: T) -> __atomic_compare_exchange_result", params: &[Pointer(PointerKind::Atomic), Numeric(Width(1), T), Numeric(Width(1), T)], result: Predeclared(AtomicCompareExchange), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::AtomicExchange, name: "atomicExchange", class: BuiltinClass::Atomic, overloads: &[
        Overload { text: "(p: ptr<AS, atomic<T>, read_write>, value: T) -> T", params: &[Pointer(PointerKind::Atomic), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::AtomicLoad, name: "atomicLoad", class: BuiltinClass::Atomic, overloads: &[
        Overload { text: "(p: ptr<AS, atomic<T>, read_write>) -> T", params: &[Pointer(PointerKind::Atomic)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::AtomicMax, name: "atomicMax", class: BuiltinClass::Atomic, overloads: &[
        Overload { text: "(p: ptr<AS, atomic<T>, read_write>, value: T) -> T", params: &[Pointer(PointerKind::Atomic), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::AtomicMin, name: "atomicMin", class: BuiltinClass::Atomic, overloads: &[
        Overload { text: "(p: ptr<AS, atomic<T>, read_write>, value: T) -> T", params: &[Pointer(PointerKind::Atomic), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::AtomicOr, name: "atomicOr", class: BuiltinClass::Atomic, overloads: &[
        Overload { text: "(p: ptr<AS, atomic<T>, read_write>, value: T) -> T", params: &[Pointer(PointerKind::Atomic), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::AtomicStore, name: "atomicStore", class: BuiltinClass::Atomic, overloads: &[
        Overload { text: "(p: ptr<AS, atomic<T>, read_write>, value: T)", params: &[Pointer(PointerKind::Atomic), Numeric(Width(1), T)], result: Void, scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::AtomicStoreMax, name: "atomicStoreMax", class: BuiltinClass::Atomic, overloads: &[
        Overload { text: "(p: ptr<storage, atomic<vec2<u32>>, read_write>, value: vec2<u32>)", params: &[Pointer(PointerKind::AtomicVec2u), Numeric(Width(2), Is(U32))], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::AtomicStoreMin, name: "atomicStoreMin", class: BuiltinClass::Atomic, overloads: &[
        Overload { text: "(p: ptr<storage, atomic<vec2<u32>>, read_write>, value: vec2<u32>)", params: &[Pointer(PointerKind::AtomicVec2u), Numeric(Width(2), Is(U32))], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::AtomicSub, name: "atomicSub", class: BuiltinClass::Atomic, overloads: &[
        Overload { text: "(p: ptr<AS, atomic<T>, read_write>, value: T) -> T", params: &[Pointer(PointerKind::Atomic), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::AtomicXor, name: "atomicXor", class: BuiltinClass::Atomic, overloads: &[
        Overload { text: "(p: ptr<AS, atomic<T>, read_write>, value: T) -> T", params: &[Pointer(PointerKind::Atomic), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::BeginInterlock, name: "beginInterlock", class: BuiltinClass::Interlock, overloads: &[
        Overload { text: "()", params: &[], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::BufferArrayView, name: "bufferArrayView", class: BuiltinClass::Buffer, overloads: &[
        Overload { text: "(p: ptr<AS, buffer, AM>, offset: i32|u32, size: i32|u32) -> ptr<AS, V, AM>", params: &[Pointer(PointerKind::Buffer), Numeric(Width(1), Integer), Numeric(Width(1), Integer)], result: View, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::BufferLength, name: "bufferLength", class: BuiltinClass::Buffer, overloads: &[
        Overload { text: "(p: ptr<AS, buffer, AM>) -> u32", params: &[Pointer(PointerKind::Buffer)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::BufferView, name: "bufferView", class: BuiltinClass::Buffer, overloads: &[
        Overload { text: "(p: ptr<AS, buffer, AM>, offset: i32|u32) -> ptr<AS, V, AM>", params: &[Pointer(PointerKind::Buffer), Numeric(Width(1), Integer)], result: View, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Ceil, name: "ceil", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Clamp, name: "clamp", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T, low: T, high: T) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), T), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::NUMERIC },
        Overload { text: "(e: vecN<T>, low: vecN<T>, high: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T), Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::NUMERIC },
    ] },
    Definition { builtin: Builtin::Cos, name: "cos", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::Cosh, name: "cosh", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::CountLeadingZeros, name: "countLeadingZeros", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::CountOneBits, name: "countOneBits", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::CountTrailingZeros, name: "countTrailingZeros", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::Cross, name: "cross", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(a: vec3<T>, b: vec3<T>) -> vec3<T>", params: &[Numeric(Width(3), T), Numeric(Width(3), T)], result: Numeric(Width(3), T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Degrees, name: "degrees", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::Determinant, name: "determinant", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: matCxC<T>) -> T", params: &[Numeric(MatCxC, T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Distance, name: "distance", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(a: T, b: T) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
        Overload { text: "(a: vecN<T>, b: vecN<T>) -> T", params: &[Numeric(VecN, T), Numeric(VecN, T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Dot, name: "dot", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(a: vecN<T>, b: vecN<T>) -> T", params: &[Numeric(VecN, T), Numeric(VecN, T)], result: Numeric(Width(1), T), scalars: Scalars::NUMERIC },
    ] },
    Definition { builtin: Builtin::Dot4I8Packed, name: "dot4I8Packed", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(a: u32, b: u32) -> i32", params: &[Numeric(Width(1), Is(U32)), Numeric(Width(1), Is(U32))], result: Numeric(Width(1), Is(I32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Dot4U8Packed, name: "dot4U8Packed", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(a: u32, b: u32) -> u32", params: &[Numeric(Width(1), Is(U32)), Numeric(Width(1), Is(U32))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Dpdx, name: "dpdx", class: BuiltinClass::Derivative, overloads: &[
        Overload { text: "(e: f32) -> f32", params: &[Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(e: vecN<f32>) -> vecN<f32>", params: &[Numeric(VecN, Is(F32))], result: Numeric(VecN, Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::DpdxCoarse, name: "dpdxCoarse", class: BuiltinClass::Derivative, overloads: &[
        Overload { text: "(e: f32) -> f32", params: &[Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(e: vecN<f32>) -> vecN<f32>", params: &[Numeric(VecN, Is(F32))], result: Numeric(VecN, Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::DpdxFine, name: "dpdxFine", class: BuiltinClass::Derivative, overloads: &[
        Overload { text: "(e: f32) -> f32", params: &[Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(e: vecN<f32>) -> vecN<f32>", params: &[Numeric(VecN, Is(F32))], result: Numeric(VecN, Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Dpdy, name: "dpdy", class: BuiltinClass::Derivative, overloads: &[
        Overload { text: "(e: f32) -> f32", params: &[Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(e: vecN<f32>) -> vecN<f32>", params: &[Numeric(VecN, Is(F32))], result: Numeric(VecN, Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::DpdyCoarse, name: "dpdyCoarse", class: BuiltinClass::Derivative, overloads: &[
        Overload { text: "(e: f32) -> f32", params: &[Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(e: vecN<f32>) -> vecN<f32>", params: &[Numeric(VecN, Is(F32))], result: Numeric(VecN, Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::DpdyFine, name: "dpdyFine", class: BuiltinClass::Derivative, overloads: &[
        Overload { text: "(e: f32) -> f32", params: &[Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(e: vecN<f32>) -> vecN<f32>", params: &[Numeric(VecN, Is(F32))], result: Numeric(VecN, Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::EmitMeshTasks, name: "emitMeshTasks", class: BuiltinClass::Mesh, overloads: &[
        Overload { text: "(size: vec3<u32>)", params: &[Numeric(Width(3), Is(U32))], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::EndInterlock, name: "endInterlock", class: BuiltinClass::Interlock, overloads: &[
        Overload { text: "()", params: &[], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Exp, name: "exp", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::Exp2, name: "exp2", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::ExtractBits, name: "extractBits", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T, offset: u32, count: u32) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), Is(U32)), Numeric(Width(1), Is(U32))], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
        Overload { text: "(e: vecN<T>, offset: u32, count: u32) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(Width(1), Is(U32)), Numeric(Width(1), Is(U32))], result: Numeric(VecN, T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::FaceForward, name: "faceForward", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(a: vecN<T>, b: vecN<T>, c: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T), Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::FirstLeadingBit, name: "firstLeadingBit", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::FirstTrailingBit, name: "firstTrailingBit", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::Floor, name: "floor", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Fma, name: "fma", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(a: T, b: T, c: T) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), T), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
        Overload { text: "(a: vecN<T>, b: vecN<T>, c: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T), Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Fract, name: "fract", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Frexp, name: "frexp", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> __frexp_result", params: &[Numeric(Width(1), T)], result: Predeclared(Frexp), scalars: Scalars::FLOAT },
        Overload { text: "(e: vecN<T>) -> __frexp_result", params: &[Numeric(VecN, T)], result: Predeclared(Frexp), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Fwidth, name: "fwidth", class: BuiltinClass::Derivative, overloads: &[
        Overload { text: "(e: f32) -> f32", params: &[Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(e: vecN<f32>) -> vecN<f32>", params: &[Numeric(VecN, Is(F32))], result: Numeric(VecN, Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::FwidthCoarse, name: "fwidthCoarse", class: BuiltinClass::Derivative, overloads: &[
        Overload { text: "(e: f32) -> f32", params: &[Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(e: vecN<f32>) -> vecN<f32>", params: &[Numeric(VecN, Is(F32))], result: Numeric(VecN, Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::FwidthFine, name: "fwidthFine", class: BuiltinClass::Derivative, overloads: &[
        Overload { text: "(e: f32) -> f32", params: &[Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(e: vecN<f32>) -> vecN<f32>", params: &[Numeric(VecN, Is(F32))], result: Numeric(VecN, Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::GetCandidateHitVertexPositions, name: "getCandidateHitVertexPositions", class: BuiltinClass::RayQuery, overloads: &[
        Overload { text: "(q: ptr<function, ray_query<vertex_return>>) -> array<vec3<f32>, 3>", params: &[Pointer(PointerKind::RayQuery(Some(true)))], result: Predeclared(TriangleVertices), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::GetCommittedHitVertexPositions, name: "getCommittedHitVertexPositions", class: BuiltinClass::RayQuery, overloads: &[
        Overload { text: "(q: ptr<function, ray_query<vertex_return>>) -> array<vec3<f32>, 3>", params: &[Pointer(PointerKind::RayQuery(Some(true)))], result: Predeclared(TriangleVertices), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::HitBarycentrics, name: "hitBarycentrics", class: BuiltinClass::RayHit, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>, committed: bool) -> vec2<f32>", params: &[Pointer(PointerKind::RayQuery(None)), Numeric(Width(1), Is(Bool))], result: Numeric(Width(2), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::HitDistance, name: "hitDistance", class: BuiltinClass::RayHit, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>, committed: bool) -> f32", params: &[Pointer(PointerKind::RayQuery(None)), Numeric(Width(1), Is(Bool))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::HitFrontFace, name: "hitFrontFace", class: BuiltinClass::RayHit, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>, committed: bool) -> bool", params: &[Pointer(PointerKind::RayQuery(None)), Numeric(Width(1), Is(Bool))], result: Numeric(Width(1), Is(Bool)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::HitGeometryIndex, name: "hitGeometryIndex", class: BuiltinClass::RayHit, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>, committed: bool) -> u32", params: &[Pointer(PointerKind::RayQuery(None)), Numeric(Width(1), Is(Bool))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::HitInstanceCustomData, name: "hitInstanceCustomData", class: BuiltinClass::RayHit, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>, committed: bool) -> u32", params: &[Pointer(PointerKind::RayQuery(None)), Numeric(Width(1), Is(Bool))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::HitInstanceIndex, name: "hitInstanceIndex", class: BuiltinClass::RayHit, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>, committed: bool) -> u32", params: &[Pointer(PointerKind::RayQuery(None)), Numeric(Width(1), Is(Bool))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::HitKind, name: "hitKind", class: BuiltinClass::RayHit, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>, committed: bool) -> u32", params: &[Pointer(PointerKind::RayQuery(None)), Numeric(Width(1), Is(Bool))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::HitObjectToWorld, name: "hitObjectToWorld", class: BuiltinClass::RayHit, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>, committed: bool) -> mat4x3<f32>", params: &[Pointer(PointerKind::RayQuery(None)), Numeric(Width(1), Is(Bool))], result: Numeric(Mat4x3, Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::HitPrimitiveIndex, name: "hitPrimitiveIndex", class: BuiltinClass::RayHit, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>, committed: bool) -> u32", params: &[Pointer(PointerKind::RayQuery(None)), Numeric(Width(1), Is(Bool))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::HitRecordOffset, name: "hitRecordOffset", class: BuiltinClass::RayHit, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>, committed: bool) -> u32", params: &[Pointer(PointerKind::RayQuery(None)), Numeric(Width(1), Is(Bool))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::HitVertexPositions, name: "hitVertexPositions", class: BuiltinClass::RayHit, overloads: &[
        Overload { text: "(q: ptr<function, ray_query<vertex_return>>, committed: bool) -> array<vec3<f32>, 3>", params: &[Pointer(PointerKind::RayQuery(Some(true))), Numeric(Width(1), Is(Bool))], result: Predeclared(TriangleVertices), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::HitWorldToObject, name: "hitWorldToObject", class: BuiltinClass::RayHit, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>, committed: bool) -> mat4x3<f32>", params: &[Pointer(PointerKind::RayQuery(None)), Numeric(Width(1), Is(Bool))], result: Numeric(Mat4x3, Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::InsertBits, name: "insertBits", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T, newbits: T, offset: u32, count: u32) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), T), Numeric(Width(1), Is(U32)), Numeric(Width(1), Is(U32))], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
        Overload { text: "(e: vecN<T>, newbits: vecN<T>, offset: u32, count: u32) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T), Numeric(Width(1), Is(U32)), Numeric(Width(1), Is(U32))], result: Numeric(VecN, T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::InverseSqrt, name: "inverseSqrt", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::IsGiven, name: "isGiven", class: BuiltinClass::Hint, overloads: &[
        Overload { text: "(override: T) -> bool", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), Is(Bool)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Ldexp, name: "ldexp", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: abstract-float, exponent: abstract-int) -> abstract-float", params: &[Numeric(Width(1), Is(AbstractFloat)), Numeric(Width(1), Is(AbstractInt))], result: Numeric(Width(1), Is(AbstractFloat)), scalars: Scalars::SCALAR },
        Overload { text: "(e: vecN<abstract-float>, exponent: vecN<abstract-int>) -> vecN<abstract-float>", params: &[Numeric(VecN, Is(AbstractFloat)), Numeric(VecN, Is(AbstractInt))], result: Numeric(VecN, Is(AbstractFloat)), scalars: Scalars::SCALAR },
        Overload { text: "(e: abstract-float, exponent: i32) -> abstract-float", params: &[Numeric(Width(1), Is(AbstractFloat)), Numeric(Width(1), Is(I32))], result: Numeric(Width(1), Is(AbstractFloat)), scalars: Scalars::SCALAR },
        Overload { text: "(e: vecN<abstract-float>, exponent: vecN<i32>) -> vecN<abstract-float>", params: &[Numeric(VecN, Is(AbstractFloat)), Numeric(VecN, Is(I32))], result: Numeric(VecN, Is(AbstractFloat)), scalars: Scalars::SCALAR },
        Overload { text: "(e: T, exponent: i32) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), Is(I32))], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_FLOAT },
        Overload { text: "(e: vecN<T>, exponent: vecN<i32>) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, Is(I32))], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_FLOAT },
    ] },
    Definition { builtin: Builtin::Length, name: "length", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
        Overload { text: "(e: vecN<T>) -> T", params: &[Numeric(VecN, T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Log, name: "log", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::Log2, name: "log2", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::Max, name: "max", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(a: T, b: T) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::NUMERIC },
        Overload { text: "(a: vecN<T>, b: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::NUMERIC },
    ] },
    Definition { builtin: Builtin::Min, name: "min", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(a: T, b: T) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::NUMERIC },
        Overload { text: "(a: vecN<T>, b: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::NUMERIC },
    ] },
    Definition { builtin: Builtin::Mix, name: "mix", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(a: T, b: T, t: T) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), T), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
        Overload { text: "(a: vecN<T>, b: vecN<T>, t: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T), Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
        Overload { text: "(a: vecN<T>, b: vecN<T>, t: T) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T), Numeric(Width(1), T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Modf, name: "modf", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> __modf_result", params: &[Numeric(Width(1), T)], result: Predeclared(Modf), scalars: Scalars::FLOAT },
        Overload { text: "(e: vecN<T>) -> __modf_result", params: &[Numeric(VecN, T)], result: Predeclared(Modf), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::NonUniform, name: "nonUniform", class: BuiltinClass::Hint, overloads: &[
        Overload { text: "(index: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INT },
    ] },
    Definition { builtin: Builtin::Normalize, name: "normalize", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Opaque, name: "opaque", class: BuiltinClass::Hint, overloads: &[
        Overload { text: "(e: u32) -> u32", params: &[Numeric(Width(1), Is(U32))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Pack2x16float, name: "pack2x16float", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: vec2<f32>) -> u32", params: &[Numeric(Width(2), Is(F32))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Pack2x16snorm, name: "pack2x16snorm", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: vec2<f32>) -> u32", params: &[Numeric(Width(2), Is(F32))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Pack2x16unorm, name: "pack2x16unorm", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: vec2<f32>) -> u32", params: &[Numeric(Width(2), Is(F32))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Pack4x8snorm, name: "pack4x8snorm", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: vec4<f32>) -> u32", params: &[Numeric(Width(4), Is(F32))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Pack4x8unorm, name: "pack4x8unorm", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: vec4<f32>) -> u32", params: &[Numeric(Width(4), Is(F32))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Pack4xI8, name: "pack4xI8", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: vec4<i32>) -> u32", params: &[Numeric(Width(4), Is(I32))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Pack4xI8Clamp, name: "pack4xI8Clamp", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: vec4<i32>) -> u32", params: &[Numeric(Width(4), Is(I32))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Pack4xU8, name: "pack4xU8", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: vec4<u32>) -> u32", params: &[Numeric(Width(4), Is(U32))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Pack4xU8Clamp, name: "pack4xU8Clamp", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: vec4<u32>) -> u32", params: &[Numeric(Width(4), Is(U32))], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Pow, name: "pow", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(base: T, exponent: T) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(base: vecN<T>, exponent: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::QuadBroadcast, name: "quadBroadcast", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T, id: i32|u32) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), Integer)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>, id: i32|u32) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(Width(1), Integer)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::QuadSwapDiagonal, name: "quadSwapDiagonal", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::QuadSwapX, name: "quadSwapX", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::QuadSwapY, name: "quadSwapY", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::QuantizeToF16, name: "quantizeToF16", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: f32) -> f32", params: &[Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(e: vecN<f32>) -> vecN<f32>", params: &[Numeric(VecN, Is(F32))], result: Numeric(VecN, Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Radians, name: "radians", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::RayQueryConfirmIntersection, name: "rayQueryConfirmIntersection", class: BuiltinClass::RayQuery, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>)", params: &[Pointer(PointerKind::RayQuery(None))], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::RayQueryGenerateIntersection, name: "rayQueryGenerateIntersection", class: BuiltinClass::RayQuery, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>, t: f32)", params: &[Pointer(PointerKind::RayQuery(None)), Numeric(Width(1), Is(F32))], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::RayQueryGetCandidateIntersection, name: "rayQueryGetCandidateIntersection", class: BuiltinClass::RayQuery, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>) -> RayIntersection", params: &[Pointer(PointerKind::RayQuery(None))], result: Predeclared(RayIntersection), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::RayQueryGetCommittedIntersection, name: "rayQueryGetCommittedIntersection", class: BuiltinClass::RayQuery, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>) -> RayIntersection", params: &[Pointer(PointerKind::RayQuery(None))], result: Predeclared(RayIntersection), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::RayQueryInitialize, name: "rayQueryInitialize", class: BuiltinClass::RayQuery, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>, scene: acceleration_structure, ray: RayDesc)", params: &[Pointer(PointerKind::RayQuery(Some(false))), AccelerationStructure { vertex_return: false }, Predeclared(RayDesc)], result: Void, scalars: Scalars::SCALAR },
        Overload { text: "(q: ptr<function, ray_query<vertex_return>>, scene: acceleration_structure<vertex_return>, ray: RayDesc)", params: &[Pointer(PointerKind::RayQuery(Some(true))), AccelerationStructure { vertex_return: true }, Predeclared(RayDesc)], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::RayQueryProceed, name: "rayQueryProceed", class: BuiltinClass::RayQuery, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>) -> bool", params: &[Pointer(PointerKind::RayQuery(None))], result: Numeric(Width(1), Is(Bool)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::RayQueryTerminate, name: "rayQueryTerminate", class: BuiltinClass::RayQuery, overloads: &[
        Overload { text: "(q: ptr<function, ray_query>)", params: &[Pointer(PointerKind::RayQuery(None))], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Reflect, name: "reflect", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(incident: vecN<T>, normal: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Refract, name: "refract", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(incident: vecN<T>, normal: vecN<T>, ratio: T) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T), Numeric(Width(1), T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::ReverseBits, name: "reverseBits", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::Round, name: "round", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Saturate, name: "saturate", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Select, name: "select", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(f: T, t: T, condition: bool) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), T), Numeric(Width(1), Is(Bool))], result: Numeric(Width(1), T), scalars: Scalars::SCALAR },
        Overload { text: "(f: vecN<T>, t: vecN<T>, condition: bool) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T), Numeric(Width(1), Is(Bool))], result: Numeric(VecN, T), scalars: Scalars::SCALAR },
        Overload { text: "(f: vecN<T>, t: vecN<T>, condition: vecN<bool>) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T), Numeric(VecN, Is(Bool))], result: Numeric(VecN, T), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::SetMeshCounts, name: "setMeshCounts", class: BuiltinClass::Mesh, overloads: &[
        Overload { text: "(vertices: u32, primitives: u32)", params: &[Numeric(Width(1), Is(U32)), Numeric(Width(1), Is(U32))], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::SetMeshPrimitive, name: "setMeshPrimitive", class: BuiltinClass::Mesh, overloads: &[
        Overload { text: "(index: u32, value: S)", params: &[Numeric(Width(1), Is(U32)), AnyStruct], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::SetMeshVertex, name: "setMeshVertex", class: BuiltinClass::Mesh, overloads: &[
        Overload { text: "(index: u32, value: S)", params: &[Numeric(Width(1), Is(U32)), AnyStruct], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Sign, name: "sign", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SIGNED },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SIGNED },
    ] },
    Definition { builtin: Builtin::Sin, name: "sin", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::Sinh, name: "sinh", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::Smoothstep, name: "smoothstep", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(edge0: T, edge1: T, x: T) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), T), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
        Overload { text: "(edge0: vecN<T>, edge1: vecN<T>, x: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T), Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Sqrt, name: "sqrt", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Step, name: "step", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(edge: T, x: T) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
        Overload { text: "(edge: vecN<T>, x: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::StorageBarrier, name: "storageBarrier", class: BuiltinClass::Barrier, overloads: &[
        Overload { text: "()", params: &[], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::SubgroupAdd, name: "subgroupAdd", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::SubgroupAll, name: "subgroupAll", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: bool) -> bool", params: &[Numeric(Width(1), Is(Bool))], result: Numeric(Width(1), Is(Bool)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::SubgroupAnd, name: "subgroupAnd", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::SubgroupAny, name: "subgroupAny", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: bool) -> bool", params: &[Numeric(Width(1), Is(Bool))], result: Numeric(Width(1), Is(Bool)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::SubgroupBallot, name: "subgroupBallot", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(predicate: bool) -> vec4<u32>", params: &[Numeric(Width(1), Is(Bool))], result: Numeric(Width(4), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::SubgroupBarrier, name: "subgroupBarrier", class: BuiltinClass::Barrier, overloads: &[
        Overload { text: "()", params: &[], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::SubgroupBroadcast, name: "subgroupBroadcast", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T, id: i32|u32) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), Integer)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>, id: i32|u32) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(Width(1), Integer)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::SubgroupBroadcastFirst, name: "subgroupBroadcastFirst", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::SubgroupElect, name: "subgroupElect", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "() -> bool", params: &[], result: Numeric(Width(1), Is(Bool)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::SubgroupExclusiveAdd, name: "subgroupExclusiveAdd", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::SubgroupExclusiveMul, name: "subgroupExclusiveMul", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::SubgroupInclusiveAdd, name: "subgroupInclusiveAdd", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::SubgroupInclusiveMul, name: "subgroupInclusiveMul", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::SubgroupMax, name: "subgroupMax", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::SubgroupMin, name: "subgroupMin", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::SubgroupMul, name: "subgroupMul", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::SubgroupOr, name: "subgroupOr", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::SubgroupShuffle, name: "subgroupShuffle", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T, id: i32|u32) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), Integer)], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>, id: i32|u32) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(Width(1), Integer)], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::SubgroupShuffleDown, name: "subgroupShuffleDown", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T, delta: u32) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), Is(U32))], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>, delta: u32) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(Width(1), Is(U32))], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::SubgroupShuffleUp, name: "subgroupShuffleUp", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T, delta: u32) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), Is(U32))], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>, delta: u32) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(Width(1), Is(U32))], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::SubgroupShuffleXor, name: "subgroupShuffleXor", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T, mask: u32) -> T", params: &[Numeric(Width(1), T), Numeric(Width(1), Is(U32))], result: Numeric(Width(1), T), scalars: Scalars::CONCRETE_NUMERIC },
        Overload { text: "(e: vecN<T>, mask: u32) -> vecN<T>", params: &[Numeric(VecN, T), Numeric(Width(1), Is(U32))], result: Numeric(VecN, T), scalars: Scalars::CONCRETE_NUMERIC },
    ] },
    Definition { builtin: Builtin::SubgroupXor, name: "subgroupXor", class: BuiltinClass::Subgroup, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::Tan, name: "tan", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::Tanh, name: "tanh", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::SHORT_FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::SHORT_FLOAT },
    ] },
    Definition { builtin: Builtin::TextureAtomicAdd, name: "textureAtomicAdd", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_storage_1d<F, atomic>, coords: i32|u32, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D1), Numeric(Width(1), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
        Overload { text: "(t: texture_storage_2d<F, atomic>, coords: vec2<i32|u32>, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D2), Numeric(Width(2), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
        Overload { text: "(t: texture_storage_2d_array<F, atomic>, coords: vec2<i32|u32>, array_index: i32|u32, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D2Array), Numeric(Width(2), Integer), Numeric(Width(1), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
        Overload { text: "(t: texture_storage_3d<F, atomic>, coords: vec3<i32|u32>, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D3), Numeric(Width(3), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
    ] },
    Definition { builtin: Builtin::TextureAtomicAnd, name: "textureAtomicAnd", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_storage_1d<F, atomic>, coords: i32|u32, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D1), Numeric(Width(1), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
        Overload { text: "(t: texture_storage_2d<F, atomic>, coords: vec2<i32|u32>, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D2), Numeric(Width(2), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
        Overload { text: "(t: texture_storage_2d_array<F, atomic>, coords: vec2<i32|u32>, array_index: i32|u32, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D2Array), Numeric(Width(2), Integer), Numeric(Width(1), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
        Overload { text: "(t: texture_storage_3d<F, atomic>, coords: vec3<i32|u32>, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D3), Numeric(Width(3), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
    ] },
    Definition { builtin: Builtin::TextureAtomicMax, name: "textureAtomicMax", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_storage_1d<F, atomic>, coords: i32|u32, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D1), Numeric(Width(1), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INTEGER },
        Overload { text: "(t: texture_storage_2d<F, atomic>, coords: vec2<i32|u32>, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D2), Numeric(Width(2), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INTEGER },
        Overload { text: "(t: texture_storage_2d_array<F, atomic>, coords: vec2<i32|u32>, array_index: i32|u32, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D2Array), Numeric(Width(2), Integer), Numeric(Width(1), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INTEGER },
        Overload { text: "(t: texture_storage_3d<F, atomic>, coords: vec3<i32|u32>, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D3), Numeric(Width(3), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::TextureAtomicMin, name: "textureAtomicMin", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_storage_1d<F, atomic>, coords: i32|u32, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D1), Numeric(Width(1), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INTEGER },
        Overload { text: "(t: texture_storage_2d<F, atomic>, coords: vec2<i32|u32>, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D2), Numeric(Width(2), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INTEGER },
        Overload { text: "(t: texture_storage_2d_array<F, atomic>, coords: vec2<i32|u32>, array_index: i32|u32, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D2Array), Numeric(Width(2), Integer), Numeric(Width(1), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INTEGER },
        Overload { text: "(t: texture_storage_3d<F, atomic>, coords: vec3<i32|u32>, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D3), Numeric(Width(3), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INTEGER },
    ] },
    Definition { builtin: Builtin::TextureAtomicOr, name: "textureAtomicOr", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_storage_1d<F, atomic>, coords: i32|u32, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D1), Numeric(Width(1), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
        Overload { text: "(t: texture_storage_2d<F, atomic>, coords: vec2<i32|u32>, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D2), Numeric(Width(2), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
        Overload { text: "(t: texture_storage_2d_array<F, atomic>, coords: vec2<i32|u32>, array_index: i32|u32, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D2Array), Numeric(Width(2), Integer), Numeric(Width(1), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
        Overload { text: "(t: texture_storage_3d<F, atomic>, coords: vec3<i32|u32>, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D3), Numeric(Width(3), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
    ] },
    Definition { builtin: Builtin::TextureAtomicXor, name: "textureAtomicXor", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_storage_1d<F, atomic>, coords: i32|u32, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D1), Numeric(Width(1), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
        Overload { text: "(t: texture_storage_2d<F, atomic>, coords: vec2<i32|u32>, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D2), Numeric(Width(2), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
        Overload { text: "(t: texture_storage_2d_array<F, atomic>, coords: vec2<i32|u32>, array_index: i32|u32, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D2Array), Numeric(Width(2), Integer), Numeric(Width(1), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
        Overload { text: "(t: texture_storage_3d<F, atomic>, coords: vec3<i32|u32>, value: T)", params: &[Texture(Storage(Some(Access::Atomic)), D3), Numeric(Width(3), Integer), Numeric(Width(1), T)], result: Void, scalars: Scalars::INT },
    ] },
    Definition { builtin: Builtin::TextureBarrier, name: "textureBarrier", class: BuiltinClass::Barrier, overloads: &[
        Overload { text: "()", params: &[], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::TextureDimensions, name: "textureDimensions", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_1d<T>) -> u32", params: &[Texture(Sampled(T), D1)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_1d<T>, level: i32|u32) -> u32", params: &[Texture(Sampled(T), D1), Numeric(Width(1), Integer)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_storage_1d<F, A>) -> u32", params: &[Texture(Storage(None), D1)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d<T>) -> vec2<u32>", params: &[Texture(Sampled(T), D2)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_2d_array<T>) -> vec2<u32>", params: &[Texture(Sampled(T), D2Array)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_cube<T>) -> vec2<u32>", params: &[Texture(Sampled(T), Cube)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_cube_array<T>) -> vec2<u32>", params: &[Texture(Sampled(T), CubeArray)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_2d<T>, level: i32|u32) -> vec2<u32>", params: &[Texture(Sampled(T), D2), Numeric(Width(1), Integer)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_2d_array<T>, level: i32|u32) -> vec2<u32>", params: &[Texture(Sampled(T), D2Array), Numeric(Width(1), Integer)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_cube<T>, level: i32|u32) -> vec2<u32>", params: &[Texture(Sampled(T), Cube), Numeric(Width(1), Integer)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_cube_array<T>, level: i32|u32) -> vec2<u32>", params: &[Texture(Sampled(T), CubeArray), Numeric(Width(1), Integer)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_depth_2d) -> vec2<u32>", params: &[Texture(Depth, D2)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array) -> vec2<u32>", params: &[Texture(Depth, D2Array)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube) -> vec2<u32>", params: &[Texture(Depth, Cube)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube_array) -> vec2<u32>", params: &[Texture(Depth, CubeArray)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d, level: i32|u32) -> vec2<u32>", params: &[Texture(Depth, D2), Numeric(Width(1), Integer)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array, level: i32|u32) -> vec2<u32>", params: &[Texture(Depth, D2Array), Numeric(Width(1), Integer)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube, level: i32|u32) -> vec2<u32>", params: &[Texture(Depth, Cube), Numeric(Width(1), Integer)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube_array, level: i32|u32) -> vec2<u32>", params: &[Texture(Depth, CubeArray), Numeric(Width(1), Integer)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_multisampled_2d<T>) -> vec2<u32>", params: &[Texture(Multisampled, D2)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_depth_multisampled_2d) -> vec2<u32>", params: &[Texture(DepthMultisampled, D2)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_storage_2d<F, A>) -> vec2<u32>", params: &[Texture(Storage(None), D2)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_storage_2d_array<F, A>) -> vec2<u32>", params: &[Texture(Storage(None), D2Array)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_external) -> vec2<u32>", params: &[Texture(External, D2)], result: Numeric(Width(2), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_3d<T>) -> vec3<u32>", params: &[Texture(Sampled(T), D3)], result: Numeric(Width(3), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_3d<T>, level: i32|u32) -> vec3<u32>", params: &[Texture(Sampled(T), D3), Numeric(Width(1), Integer)], result: Numeric(Width(3), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_storage_3d<F, A>) -> vec3<u32>", params: &[Texture(Storage(None), D3)], result: Numeric(Width(3), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::TextureGather, name: "textureGather", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(component: i32|u32, t: texture_2d<T>, s: sampler, coords: vec2<f32>) -> vec4<T>", params: &[Numeric(Width(1), Integer), Texture(Sampled(T), D2), Sampler, Numeric(Width(2), Is(F32))], result: Numeric(Width(4), T), scalars: Scalars::TEXEL },
        Overload { text: "(component: i32|u32, t: texture_2d<T>, s: sampler, coords: vec2<f32>, offset: vec2<i32>) -> vec4<T>", params: &[Numeric(Width(1), Integer), Texture(Sampled(T), D2), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(4), T), scalars: Scalars::TEXEL },
        Overload { text: "(component: i32|u32, t: texture_2d_array<T>, s: sampler, coords: vec2<f32>, array_index: i32|u32) -> vec4<T>", params: &[Numeric(Width(1), Integer), Texture(Sampled(T), D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer)], result: Numeric(Width(4), T), scalars: Scalars::TEXEL },
        Overload { text: "(component: i32|u32, t: texture_2d_array<T>, s: sampler, coords: vec2<f32>, array_index: i32|u32, offset: vec2<i32>) -> vec4<T>", params: &[Numeric(Width(1), Integer), Texture(Sampled(T), D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(2), Is(I32))], result: Numeric(Width(4), T), scalars: Scalars::TEXEL },
        Overload { text: "(component: i32|u32, t: texture_cube<T>, s: sampler, coords: vec3<f32>) -> vec4<T>", params: &[Numeric(Width(1), Integer), Texture(Sampled(T), Cube), Sampler, Numeric(Width(3), Is(F32))], result: Numeric(Width(4), T), scalars: Scalars::TEXEL },
        Overload { text: "(component: i32|u32, t: texture_cube_array<T>, s: sampler, coords: vec3<f32>, array_index: i32|u32) -> vec4<T>", params: &[Numeric(Width(1), Integer), Texture(Sampled(T), CubeArray), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Integer)], result: Numeric(Width(4), T), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_depth_2d, s: sampler, coords: vec2<f32>) -> vec4<f32>", params: &[Texture(Depth, D2), Sampler, Numeric(Width(2), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d, s: sampler, coords: vec2<f32>, offset: vec2<i32>) -> vec4<f32>", params: &[Texture(Depth, D2), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array, s: sampler, coords: vec2<f32>, array_index: i32|u32) -> vec4<f32>", params: &[Texture(Depth, D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer)], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array, s: sampler, coords: vec2<f32>, array_index: i32|u32, offset: vec2<i32>) -> vec4<f32>", params: &[Texture(Depth, D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(2), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube, s: sampler, coords: vec3<f32>) -> vec4<f32>", params: &[Texture(Depth, Cube), Sampler, Numeric(Width(3), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube_array, s: sampler, coords: vec3<f32>, array_index: i32|u32) -> vec4<f32>", params: &[Texture(Depth, CubeArray), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Integer)], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::TextureGatherCompare, name: "textureGatherCompare", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_depth_2d, s: sampler_comparison, coords: vec2<f32>, depth_ref: f32) -> vec4<f32>", params: &[Texture(Depth, D2), ComparisonSampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d, s: sampler_comparison, coords: vec2<f32>, depth_ref: f32, offset: vec2<i32>) -> vec4<f32>", params: &[Texture(Depth, D2), ComparisonSampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array, s: sampler_comparison, coords: vec2<f32>, array_index: i32|u32, depth_ref: f32) -> vec4<f32>", params: &[Texture(Depth, D2Array), ComparisonSampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array, s: sampler_comparison, coords: vec2<f32>, array_index: i32|u32, depth_ref: f32, offset: vec2<i32>) -> vec4<f32>", params: &[Texture(Depth, D2Array), ComparisonSampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube, s: sampler_comparison, coords: vec3<f32>, depth_ref: f32) -> vec4<f32>", params: &[Texture(Depth, Cube), ComparisonSampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube_array, s: sampler_comparison, coords: vec3<f32>, array_index: i32|u32, depth_ref: f32) -> vec4<f32>", params: &[Texture(Depth, CubeArray), ComparisonSampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::TextureLoad, name: "textureLoad", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_1d<T>, coords: i32|u32, level: i32|u32) -> vec4<T>", params: &[Texture(Sampled(T), D1), Numeric(Width(1), Integer), Numeric(Width(1), Integer)], result: Numeric(Width(4), T), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_2d<T>, coords: vec2<i32|u32>, level: i32|u32) -> vec4<T>", params: &[Texture(Sampled(T), D2), Numeric(Width(2), Integer), Numeric(Width(1), Integer)], result: Numeric(Width(4), T), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_2d_array<T>, coords: vec2<i32|u32>, array_index: i32|u32, level: i32|u32) -> vec4<T>", params: &[Texture(Sampled(T), D2Array), Numeric(Width(2), Integer), Numeric(Width(1), Integer), Numeric(Width(1), Integer)], result: Numeric(Width(4), T), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_3d<T>, coords: vec3<i32|u32>, level: i32|u32) -> vec4<T>", params: &[Texture(Sampled(T), D3), Numeric(Width(3), Integer), Numeric(Width(1), Integer)], result: Numeric(Width(4), T), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_multisampled_2d<T>, coords: vec2<i32|u32>, sample_index: i32|u32) -> vec4<T>", params: &[Texture(Multisampled, D2), Numeric(Width(2), Integer), Numeric(Width(1), Integer)], result: Numeric(Width(4), T), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_depth_2d, coords: vec2<i32|u32>, level: i32|u32) -> f32", params: &[Texture(Depth, D2), Numeric(Width(2), Integer), Numeric(Width(1), Integer)], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array, coords: vec2<i32|u32>, array_index: i32|u32, level: i32|u32) -> f32", params: &[Texture(Depth, D2Array), Numeric(Width(2), Integer), Numeric(Width(1), Integer), Numeric(Width(1), Integer)], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_multisampled_2d, coords: vec2<i32|u32>, sample_index: i32|u32) -> f32", params: &[Texture(DepthMultisampled, D2), Numeric(Width(2), Integer), Numeric(Width(1), Integer)], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_external, coords: vec2<i32|u32>) -> vec4<f32>", params: &[Texture(External, D2), Numeric(Width(2), Integer)], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_storage_1d<F, read>, coords: i32|u32) -> vec4<T>", params: &[Texture(Storage(Some(Access::Read)), D1), Numeric(Width(1), Integer)], result: Numeric(Width(4), T), scalars: Scalars::STORED_TEXEL },
        Overload { text: "(t: texture_storage_2d<F, read>, coords: vec2<i32|u32>) -> vec4<T>", params: &[Texture(Storage(Some(Access::Read)), D2), Numeric(Width(2), Integer)], result: Numeric(Width(4), T), scalars: Scalars::STORED_TEXEL },
        Overload { text: "(t: texture_storage_2d_array<F, read>, coords: vec2<i32|u32>, array_index: i32|u32) -> vec4<T>", params: &[Texture(Storage(Some(Access::Read)), D2Array), Numeric(Width(2), Integer), Numeric(Width(1), Integer)], result: Numeric(Width(4), T), scalars: Scalars::STORED_TEXEL },
        Overload { text: "(t: texture_storage_3d<F, read>, coords: vec3<i32|u32>) -> vec4<T>", params: &[Texture(Storage(Some(Access::Read)), D3), Numeric(Width(3), Integer)], result: Numeric(Width(4), T), scalars: Scalars::STORED_TEXEL },
    ] },
    Definition { builtin: Builtin::TextureNumLayers, name: "textureNumLayers", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_2d_array<T>) -> u32", params: &[Texture(Sampled(T), D2Array)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_cube_array<T>) -> u32", params: &[Texture(Sampled(T), CubeArray)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_depth_2d_array) -> u32", params: &[Texture(Depth, D2Array)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube_array) -> u32", params: &[Texture(Depth, CubeArray)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_storage_2d_array<F, A>) -> u32", params: &[Texture(Storage(None), D2Array)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::TextureNumLevels, name: "textureNumLevels", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_1d<T>) -> u32", params: &[Texture(Sampled(T), D1)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_2d<T>) -> u32", params: &[Texture(Sampled(T), D2)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_2d_array<T>) -> u32", params: &[Texture(Sampled(T), D2Array)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_3d<T>) -> u32", params: &[Texture(Sampled(T), D3)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_cube<T>) -> u32", params: &[Texture(Sampled(T), Cube)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_cube_array<T>) -> u32", params: &[Texture(Sampled(T), CubeArray)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_depth_2d) -> u32", params: &[Texture(Depth, D2)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array) -> u32", params: &[Texture(Depth, D2Array)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube) -> u32", params: &[Texture(Depth, Cube)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube_array) -> u32", params: &[Texture(Depth, CubeArray)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::TextureNumSamples, name: "textureNumSamples", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_multisampled_2d<T>) -> u32", params: &[Texture(Multisampled, D2)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::TEXEL },
        Overload { text: "(t: texture_depth_multisampled_2d) -> u32", params: &[Texture(DepthMultisampled, D2)], result: Numeric(Width(1), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::TextureSample, name: "textureSample", class: BuiltinClass::Sample, overloads: &[
        Overload { text: "(t: texture_1d<f32>, s: sampler, coords: f32) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D1), Sampler, Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d<f32>, s: sampler, coords: vec2<f32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2), Sampler, Numeric(Width(2), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, offset: vec2<i32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, array_index: i32|u32) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer)], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, array_index: i32|u32, offset: vec2<i32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(2), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_3d<f32>, s: sampler, coords: vec3<f32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D3), Sampler, Numeric(Width(3), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_3d<f32>, s: sampler, coords: vec3<f32>, offset: vec3<i32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D3), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(3), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_cube<f32>, s: sampler, coords: vec3<f32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), Cube), Sampler, Numeric(Width(3), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_cube_array<f32>, s: sampler, coords: vec3<f32>, array_index: i32|u32) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), CubeArray), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Integer)], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d, s: sampler, coords: vec2<f32>) -> f32", params: &[Texture(Depth, D2), Sampler, Numeric(Width(2), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d, s: sampler, coords: vec2<f32>, offset: vec2<i32>) -> f32", params: &[Texture(Depth, D2), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array, s: sampler, coords: vec2<f32>, array_index: i32|u32) -> f32", params: &[Texture(Depth, D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer)], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array, s: sampler, coords: vec2<f32>, array_index: i32|u32, offset: vec2<i32>) -> f32", params: &[Texture(Depth, D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(2), Is(I32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube, s: sampler, coords: vec3<f32>) -> f32", params: &[Texture(Depth, Cube), Sampler, Numeric(Width(3), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube_array, s: sampler, coords: vec3<f32>, array_index: i32|u32) -> f32", params: &[Texture(Depth, CubeArray), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Integer)], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::TextureSampleBaseClampToEdge, name: "textureSampleBaseClampToEdge", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_2d<f32>, s: sampler, coords: vec2<f32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2), Sampler, Numeric(Width(2), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_external, s: sampler, coords: vec2<f32>) -> vec4<f32>", params: &[Texture(External, D2), Sampler, Numeric(Width(2), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::TextureSampleBias, name: "textureSampleBias", class: BuiltinClass::Sample, overloads: &[
        Overload { text: "(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, bias: f32) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, bias: f32, offset: vec2<i32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, array_index: i32|u32, bias: f32) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, array_index: i32|u32, bias: f32, offset: vec2<i32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_3d<f32>, s: sampler, coords: vec3<f32>, bias: f32) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D3), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_3d<f32>, s: sampler, coords: vec3<f32>, bias: f32, offset: vec3<i32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D3), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Is(F32)), Numeric(Width(3), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_cube<f32>, s: sampler, coords: vec3<f32>, bias: f32) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), Cube), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_cube_array<f32>, s: sampler, coords: vec3<f32>, array_index: i32|u32, bias: f32) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), CubeArray), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::TextureSampleCompare, name: "textureSampleCompare", class: BuiltinClass::Sample, overloads: &[
        Overload { text: "(t: texture_depth_2d, s: sampler_comparison, coords: vec2<f32>, depth_ref: f32) -> f32", params: &[Texture(Depth, D2), ComparisonSampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d, s: sampler_comparison, coords: vec2<f32>, depth_ref: f32, offset: vec2<i32>) -> f32", params: &[Texture(Depth, D2), ComparisonSampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array, s: sampler_comparison, coords: vec2<f32>, array_index: i32|u32, depth_ref: f32) -> f32", params: &[Texture(Depth, D2Array), ComparisonSampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array, s: sampler_comparison, coords: vec2<f32>, array_index: i32|u32, depth_ref: f32, offset: vec2<i32>) -> f32", params: &[Texture(Depth, D2Array), ComparisonSampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube, s: sampler_comparison, coords: vec3<f32>, depth_ref: f32) -> f32", params: &[Texture(Depth, Cube), ComparisonSampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube_array, s: sampler_comparison, coords: vec3<f32>, array_index: i32|u32, depth_ref: f32) -> f32", params: &[Texture(Depth, CubeArray), ComparisonSampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::TextureSampleCompareLevel, name: "textureSampleCompareLevel", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_depth_2d, s: sampler_comparison, coords: vec2<f32>, depth_ref: f32) -> f32", params: &[Texture(Depth, D2), ComparisonSampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d, s: sampler_comparison, coords: vec2<f32>, depth_ref: f32, offset: vec2<i32>) -> f32", params: &[Texture(Depth, D2), ComparisonSampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array, s: sampler_comparison, coords: vec2<f32>, array_index: i32|u32, depth_ref: f32) -> f32", params: &[Texture(Depth, D2Array), ComparisonSampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array, s: sampler_comparison, coords: vec2<f32>, array_index: i32|u32, depth_ref: f32, offset: vec2<i32>) -> f32", params: &[Texture(Depth, D2Array), ComparisonSampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube, s: sampler_comparison, coords: vec3<f32>, depth_ref: f32) -> f32", params: &[Texture(Depth, Cube), ComparisonSampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube_array, s: sampler_comparison, coords: vec3<f32>, array_index: i32|u32, depth_ref: f32) -> f32", params: &[Texture(Depth, CubeArray), ComparisonSampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::TextureSampleGrad, name: "textureSampleGrad", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, ddx: vec2<f32>, ddy: vec2<f32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(2), Is(F32)), Numeric(Width(2), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, ddx: vec2<f32>, ddy: vec2<f32>, offset: vec2<i32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(2), Is(F32)), Numeric(Width(2), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, array_index: i32|u32, ddx: vec2<f32>, ddy: vec2<f32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(2), Is(F32)), Numeric(Width(2), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, array_index: i32|u32, ddx: vec2<f32>, ddy: vec2<f32>, offset: vec2<i32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(2), Is(F32)), Numeric(Width(2), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_3d<f32>, s: sampler, coords: vec3<f32>, ddx: vec3<f32>, ddy: vec3<f32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D3), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(3), Is(F32)), Numeric(Width(3), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_3d<f32>, s: sampler, coords: vec3<f32>, ddx: vec3<f32>, ddy: vec3<f32>, offset: vec3<i32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D3), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(3), Is(F32)), Numeric(Width(3), Is(F32)), Numeric(Width(3), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_cube<f32>, s: sampler, coords: vec3<f32>, ddx: vec3<f32>, ddy: vec3<f32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), Cube), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(3), Is(F32)), Numeric(Width(3), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_cube_array<f32>, s: sampler, coords: vec3<f32>, array_index: i32|u32, ddx: vec3<f32>, ddy: vec3<f32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), CubeArray), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(3), Is(F32)), Numeric(Width(3), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::TextureSampleLevel, name: "textureSampleLevel", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_1d<f32>, s: sampler, coords: f32, level: f32) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D1), Sampler, Numeric(Width(1), Is(F32)), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, level: f32) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, level: f32, offset: vec2<i32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, array_index: i32|u32, level: f32) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, array_index: i32|u32, level: f32, offset: vec2<i32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32)), Numeric(Width(2), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_3d<f32>, s: sampler, coords: vec3<f32>, level: f32) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D3), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_3d<f32>, s: sampler, coords: vec3<f32>, level: f32, offset: vec3<i32>) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), D3), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Is(F32)), Numeric(Width(3), Is(I32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_cube<f32>, s: sampler, coords: vec3<f32>, level: f32) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), Cube), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_cube_array<f32>, s: sampler, coords: vec3<f32>, array_index: i32|u32, level: f32) -> vec4<f32>", params: &[Texture(Sampled(Is(F32)), CubeArray), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Is(F32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d, s: sampler, coords: vec2<f32>, level: i32|u32) -> f32", params: &[Texture(Depth, D2), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer)], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d, s: sampler, coords: vec2<f32>, level: i32|u32, offset: vec2<i32>) -> f32", params: &[Texture(Depth, D2), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(2), Is(I32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array, s: sampler, coords: vec2<f32>, array_index: i32|u32, level: i32|u32) -> f32", params: &[Texture(Depth, D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Integer)], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_2d_array, s: sampler, coords: vec2<f32>, array_index: i32|u32, level: i32|u32, offset: vec2<i32>) -> f32", params: &[Texture(Depth, D2Array), Sampler, Numeric(Width(2), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Integer), Numeric(Width(2), Is(I32))], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube, s: sampler, coords: vec3<f32>, level: i32|u32) -> f32", params: &[Texture(Depth, Cube), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Integer)], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
        Overload { text: "(t: texture_depth_cube_array, s: sampler, coords: vec3<f32>, array_index: i32|u32, level: i32|u32) -> f32", params: &[Texture(Depth, CubeArray), Sampler, Numeric(Width(3), Is(F32)), Numeric(Width(1), Integer), Numeric(Width(1), Integer)], result: Numeric(Width(1), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::TextureStore, name: "textureStore", class: BuiltinClass::Texture, overloads: &[
        Overload { text: "(t: texture_storage_1d<F, write>, coords: i32|u32, value: vec4<T>)", params: &[Texture(Storage(Some(Access::Write)), D1), Numeric(Width(1), Integer), Numeric(Width(4), T)], result: Void, scalars: Scalars::STORED_TEXEL },
        Overload { text: "(t: texture_storage_2d<F, write>, coords: vec2<i32|u32>, value: vec4<T>)", params: &[Texture(Storage(Some(Access::Write)), D2), Numeric(Width(2), Integer), Numeric(Width(4), T)], result: Void, scalars: Scalars::STORED_TEXEL },
        Overload { text: "(t: texture_storage_2d_array<F, write>, coords: vec2<i32|u32>, array_index: i32|u32, value: vec4<T>)", params: &[Texture(Storage(Some(Access::Write)), D2Array), Numeric(Width(2), Integer), Numeric(Width(1), Integer), Numeric(Width(4), T)], result: Void, scalars: Scalars::STORED_TEXEL },
        Overload { text: "(t: texture_storage_3d<F, write>, coords: vec3<i32|u32>, value: vec4<T>)", params: &[Texture(Storage(Some(Access::Write)), D3), Numeric(Width(3), Integer), Numeric(Width(4), T)], result: Void, scalars: Scalars::STORED_TEXEL },
    ] },
    Definition { builtin: Builtin::Transpose, name: "transpose", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: matCxR<T>) -> matRxC<T>", params: &[Numeric(MatCxR, T)], result: Numeric(MatRxC, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Trunc, name: "trunc", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: T) -> T", params: &[Numeric(Width(1), T)], result: Numeric(Width(1), T), scalars: Scalars::FLOAT },
        Overload { text: "(e: vecN<T>) -> vecN<T>", params: &[Numeric(VecN, T)], result: Numeric(VecN, T), scalars: Scalars::FLOAT },
    ] },
    Definition { builtin: Builtin::Unpack2x16float, name: "unpack2x16float", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: u32) -> vec2<f32>", params: &[Numeric(Width(1), Is(U32))], result: Numeric(Width(2), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Unpack2x16snorm, name: "unpack2x16snorm", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: u32) -> vec2<f32>", params: &[Numeric(Width(1), Is(U32))], result: Numeric(Width(2), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Unpack2x16unorm, name: "unpack2x16unorm", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: u32) -> vec2<f32>", params: &[Numeric(Width(1), Is(U32))], result: Numeric(Width(2), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Unpack4x8snorm, name: "unpack4x8snorm", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: u32) -> vec4<f32>", params: &[Numeric(Width(1), Is(U32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Unpack4x8unorm, name: "unpack4x8unorm", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: u32) -> vec4<f32>", params: &[Numeric(Width(1), Is(U32))], result: Numeric(Width(4), Is(F32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Unpack4xI8, name: "unpack4xI8", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: u32) -> vec4<i32>", params: &[Numeric(Width(1), Is(U32))], result: Numeric(Width(4), Is(I32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::Unpack4xU8, name: "unpack4xU8", class: BuiltinClass::Math, overloads: &[
        Overload { text: "(e: u32) -> vec4<u32>", params: &[Numeric(Width(1), Is(U32))], result: Numeric(Width(4), Is(U32)), scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::WorkgroupBarrier, name: "workgroupBarrier", class: BuiltinClass::Barrier, overloads: &[
        Overload { text: "()", params: &[], result: Void, scalars: Scalars::SCALAR },
    ] },
    Definition { builtin: Builtin::WorkgroupUniformLoad, name: "workgroupUniformLoad", class: BuiltinClass::Barrier, overloads: &[
        Overload { text: "(p: ptr<workgroup, atomic<T>>) -> T", params: &[Pointer(PointerKind::WorkgroupAtomic)], result: Numeric(Width(1), T), scalars: Scalars::INTEGER },
        Overload { text: "(p: ptr<workgroup, E>) -> E", params: &[Pointer(PointerKind::Workgroup)], result: Pointee, scalars: Scalars::SCALAR },
    ] },
];

pub(super) fn find(name: &str) -> Option<Builtin> {
    Some(match name {
        "abs" => Builtin::Abs,
        "acos" => Builtin::Acos,
        "acosh" => Builtin::Acosh,
        "all" => Builtin::All,
        "any" => Builtin::Any,
        "arrayLength" => Builtin::ArrayLength,
        "asin" => Builtin::Asin,
        "asinh" => Builtin::Asinh,
        "atCenter" => Builtin::AtCenter,
        "atan" => Builtin::Atan,
        "atan2" => Builtin::Atan2,
        "atanh" => Builtin::Atanh,
        "atomicAdd" => Builtin::AtomicAdd,
        "atomicAnd" => Builtin::AtomicAnd,
        "atomicCompareExchangeWeak" => Builtin::AtomicCompareExchangeWeak,
        "atomicExchange" => Builtin::AtomicExchange,
        "atomicLoad" => Builtin::AtomicLoad,
        "atomicMax" => Builtin::AtomicMax,
        "atomicMin" => Builtin::AtomicMin,
        "atomicOr" => Builtin::AtomicOr,
        "atomicStore" => Builtin::AtomicStore,
        "atomicStoreMax" => Builtin::AtomicStoreMax,
        "atomicStoreMin" => Builtin::AtomicStoreMin,
        "atomicSub" => Builtin::AtomicSub,
        "atomicXor" => Builtin::AtomicXor,
        "beginInterlock" => Builtin::BeginInterlock,
        "bufferArrayView" => Builtin::BufferArrayView,
        "bufferLength" => Builtin::BufferLength,
        "bufferView" => Builtin::BufferView,
        "ceil" => Builtin::Ceil,
        "clamp" => Builtin::Clamp,
        "cos" => Builtin::Cos,
        "cosh" => Builtin::Cosh,
        "countLeadingZeros" => Builtin::CountLeadingZeros,
        "countOneBits" => Builtin::CountOneBits,
        "countTrailingZeros" => Builtin::CountTrailingZeros,
        "cross" => Builtin::Cross,
        "degrees" => Builtin::Degrees,
        "determinant" => Builtin::Determinant,
        "distance" => Builtin::Distance,
        "dot" => Builtin::Dot,
        "dot4I8Packed" => Builtin::Dot4I8Packed,
        "dot4U8Packed" => Builtin::Dot4U8Packed,
        "dpdx" => Builtin::Dpdx,
        "dpdxCoarse" => Builtin::DpdxCoarse,
        "dpdxFine" => Builtin::DpdxFine,
        "dpdy" => Builtin::Dpdy,
        "dpdyCoarse" => Builtin::DpdyCoarse,
        "dpdyFine" => Builtin::DpdyFine,
        "emitMeshTasks" => Builtin::EmitMeshTasks,
        "endInterlock" => Builtin::EndInterlock,
        "exp" => Builtin::Exp,
        "exp2" => Builtin::Exp2,
        "extractBits" => Builtin::ExtractBits,
        "faceForward" => Builtin::FaceForward,
        "firstLeadingBit" => Builtin::FirstLeadingBit,
        "firstTrailingBit" => Builtin::FirstTrailingBit,
        "floor" => Builtin::Floor,
        "fma" => Builtin::Fma,
        "fract" => Builtin::Fract,
        "frexp" => Builtin::Frexp,
        "fwidth" => Builtin::Fwidth,
        "fwidthCoarse" => Builtin::FwidthCoarse,
        "fwidthFine" => Builtin::FwidthFine,
        "getCandidateHitVertexPositions" => Builtin::GetCandidateHitVertexPositions,
        "getCommittedHitVertexPositions" => Builtin::GetCommittedHitVertexPositions,
        "hitBarycentrics" => Builtin::HitBarycentrics,
        "hitDistance" => Builtin::HitDistance,
        "hitFrontFace" => Builtin::HitFrontFace,
        "hitGeometryIndex" => Builtin::HitGeometryIndex,
        "hitInstanceCustomData" => Builtin::HitInstanceCustomData,
        "hitInstanceIndex" => Builtin::HitInstanceIndex,
        "hitKind" => Builtin::HitKind,
        "hitObjectToWorld" => Builtin::HitObjectToWorld,
        "hitPrimitiveIndex" => Builtin::HitPrimitiveIndex,
        "hitRecordOffset" => Builtin::HitRecordOffset,
        "hitVertexPositions" => Builtin::HitVertexPositions,
        "hitWorldToObject" => Builtin::HitWorldToObject,
        "insertBits" => Builtin::InsertBits,
        "inverseSqrt" => Builtin::InverseSqrt,
        "isGiven" => Builtin::IsGiven,
        "ldexp" => Builtin::Ldexp,
        "length" => Builtin::Length,
        "log" => Builtin::Log,
        "log2" => Builtin::Log2,
        "max" => Builtin::Max,
        "min" => Builtin::Min,
        "mix" => Builtin::Mix,
        "modf" => Builtin::Modf,
        "nonUniform" => Builtin::NonUniform,
        "normalize" => Builtin::Normalize,
        "opaque" => Builtin::Opaque,
        "pack2x16float" => Builtin::Pack2x16float,
        "pack2x16snorm" => Builtin::Pack2x16snorm,
        "pack2x16unorm" => Builtin::Pack2x16unorm,
        "pack4x8snorm" => Builtin::Pack4x8snorm,
        "pack4x8unorm" => Builtin::Pack4x8unorm,
        "pack4xI8" => Builtin::Pack4xI8,
        "pack4xI8Clamp" => Builtin::Pack4xI8Clamp,
        "pack4xU8" => Builtin::Pack4xU8,
        "pack4xU8Clamp" => Builtin::Pack4xU8Clamp,
        "pow" => Builtin::Pow,
        "quadBroadcast" => Builtin::QuadBroadcast,
        "quadSwapDiagonal" => Builtin::QuadSwapDiagonal,
        "quadSwapX" => Builtin::QuadSwapX,
        "quadSwapY" => Builtin::QuadSwapY,
        "quantizeToF16" => Builtin::QuantizeToF16,
        "radians" => Builtin::Radians,
        "rayQueryConfirmIntersection" => Builtin::RayQueryConfirmIntersection,
        "rayQueryGenerateIntersection" => Builtin::RayQueryGenerateIntersection,
        "rayQueryGetCandidateIntersection" => Builtin::RayQueryGetCandidateIntersection,
        "rayQueryGetCommittedIntersection" => Builtin::RayQueryGetCommittedIntersection,
        "rayQueryInitialize" => Builtin::RayQueryInitialize,
        "rayQueryProceed" => Builtin::RayQueryProceed,
        "rayQueryTerminate" => Builtin::RayQueryTerminate,
        "reflect" => Builtin::Reflect,
        "refract" => Builtin::Refract,
        "reverseBits" => Builtin::ReverseBits,
        "round" => Builtin::Round,
        "saturate" => Builtin::Saturate,
        "select" => Builtin::Select,
        "setMeshCounts" => Builtin::SetMeshCounts,
        "setMeshPrimitive" => Builtin::SetMeshPrimitive,
        "setMeshVertex" => Builtin::SetMeshVertex,
        "sign" => Builtin::Sign,
        "sin" => Builtin::Sin,
        "sinh" => Builtin::Sinh,
        "smoothstep" => Builtin::Smoothstep,
        "sqrt" => Builtin::Sqrt,
        "step" => Builtin::Step,
        "storageBarrier" => Builtin::StorageBarrier,
        "subgroupAdd" => Builtin::SubgroupAdd,
        "subgroupAll" => Builtin::SubgroupAll,
        "subgroupAnd" => Builtin::SubgroupAnd,
        "subgroupAny" => Builtin::SubgroupAny,
        "subgroupBallot" => Builtin::SubgroupBallot,
        "subgroupBarrier" => Builtin::SubgroupBarrier,
        "subgroupBroadcast" => Builtin::SubgroupBroadcast,
        "subgroupBroadcastFirst" => Builtin::SubgroupBroadcastFirst,
        "subgroupElect" => Builtin::SubgroupElect,
        "subgroupExclusiveAdd" => Builtin::SubgroupExclusiveAdd,
        "subgroupExclusiveMul" => Builtin::SubgroupExclusiveMul,
        "subgroupInclusiveAdd" => Builtin::SubgroupInclusiveAdd,
        "subgroupInclusiveMul" => Builtin::SubgroupInclusiveMul,
        "subgroupMax" => Builtin::SubgroupMax,
        "subgroupMin" => Builtin::SubgroupMin,
        "subgroupMul" => Builtin::SubgroupMul,
        "subgroupOr" => Builtin::SubgroupOr,
        "subgroupShuffle" => Builtin::SubgroupShuffle,
        "subgroupShuffleDown" => Builtin::SubgroupShuffleDown,
        "subgroupShuffleUp" => Builtin::SubgroupShuffleUp,
        "subgroupShuffleXor" => Builtin::SubgroupShuffleXor,
        "subgroupXor" => Builtin::SubgroupXor,
        "tan" => Builtin::Tan,
        "tanh" => Builtin::Tanh,
        "textureAtomicAdd" => Builtin::TextureAtomicAdd,
        "textureAtomicAnd" => Builtin::TextureAtomicAnd,
        "textureAtomicMax" => Builtin::TextureAtomicMax,
        "textureAtomicMin" => Builtin::TextureAtomicMin,
        "textureAtomicOr" => Builtin::TextureAtomicOr,
        "textureAtomicXor" => Builtin::TextureAtomicXor,
        "textureBarrier" => Builtin::TextureBarrier,
        "textureDimensions" => Builtin::TextureDimensions,
        "textureGather" => Builtin::TextureGather,
        "textureGatherCompare" => Builtin::TextureGatherCompare,
        "textureLoad" => Builtin::TextureLoad,
        "textureNumLayers" => Builtin::TextureNumLayers,
        "textureNumLevels" => Builtin::TextureNumLevels,
        "textureNumSamples" => Builtin::TextureNumSamples,
        "textureSample" => Builtin::TextureSample,
        "textureSampleBaseClampToEdge" => Builtin::TextureSampleBaseClampToEdge,
        "textureSampleBias" => Builtin::TextureSampleBias,
        "textureSampleCompare" => Builtin::TextureSampleCompare,
        "textureSampleCompareLevel" => Builtin::TextureSampleCompareLevel,
        "textureSampleGrad" => Builtin::TextureSampleGrad,
        "textureSampleLevel" => Builtin::TextureSampleLevel,
        "textureStore" => Builtin::TextureStore,
        "transpose" => Builtin::Transpose,
        "trunc" => Builtin::Trunc,
        "unpack2x16float" => Builtin::Unpack2x16float,
        "unpack2x16snorm" => Builtin::Unpack2x16snorm,
        "unpack2x16unorm" => Builtin::Unpack2x16unorm,
        "unpack4x8snorm" => Builtin::Unpack4x8snorm,
        "unpack4x8unorm" => Builtin::Unpack4x8unorm,
        "unpack4xI8" => Builtin::Unpack4xI8,
        "unpack4xU8" => Builtin::Unpack4xU8,
        "workgroupBarrier" => Builtin::WorkgroupBarrier,
        "workgroupUniformLoad" => Builtin::WorkgroupUniformLoad,
        _ => return None,
    })
}
