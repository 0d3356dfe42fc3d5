//! What Chiaro and naga both have, under different names. One table serves both directions.

use chiaro_ir::{
    BinaryOp, Builtin, BuiltinValue, EarlyDepthTest, Interpolation, Sampling, Scalar, Stage,
    TexelFormat, Topology, UnaryOp,
};
use naga::{
    AtomicFunction, CollectiveOperation as Collective, ConservativeDepth, DerivativeAxis as Axis,
    DerivativeControl as Control, Direction, SubgroupOperation as Operation,
};

pub(crate) struct Pairs<O: 'static, T: 'static>(&'static [(O, T)]);

impl<O: Copy + PartialEq, T: Copy + PartialEq> Pairs<O, T> {
    pub(crate) fn theirs(&self, ours: O) -> Option<T> {
        self.0.iter().find(|pair| pair.0 == ours).map(|pair| pair.1)
    }

    pub(super) fn ours(&self, theirs: T) -> Option<O> {
        self.0.iter().find(|pair| pair.1 == theirs).map(|pair| pair.0)
    }
}

/// Declares a table. It lists the variants that have the same name on both sides, and after the `;`
/// the others, as `Ours = Theirs`.
///
/// With `lacks`, each variant of our enum must be either in the table or in that list, so that a
/// new one breaks the build here.
macro_rules! pairs {
    ($table:ident: $ours:ident, $theirs:ident { $($same:ident)*; $($our:ident = $their:ident)* }) => {
        pub(crate) const $table: Pairs<$ours, naga::$theirs> = Pairs(&[
            $(($ours::$same, naga::$theirs::$same),)*
            $(($ours::$our, naga::$theirs::$their),)*
        ]);
    };
    (
        $table:ident: $ours:ident, $theirs:ident { $($same:ident)*; $($our:ident = $their:ident)* }
        lacks [$($lacked:ident)*]
    ) => {
        pairs!($table: $ours, $theirs { $($same)*; $($our = $their)* });
        const _: fn($ours) = |ours| match ours {
            $($ours::$same => {})* $($ours::$our => {})* $($ours::$lacked => {})*
        };
    };
}

pairs!(SCALARS: Scalar, Scalar { F32 U32 I32 F16 I16 U16 I64 U64 F64; Bool = BOOL } lacks [AbstractInt AbstractFloat]);
pairs!(STAGES: Stage, ShaderStage { Vertex Fragment Compute Task Mesh; } lacks []);
pairs!(INTERPOLATIONS: Interpolation, Interpolation { Perspective Linear Flat PerVertex; } lacks []);
pairs!(TOPOLOGIES: Topology, MeshOutputTopology { Points Lines Triangles; } lacks []);
pairs!(SAMPLINGS: Sampling, Sampling { Center Centroid Sample First Either; } lacks []);
pairs!(UNARY: UnaryOp, UnaryOperator { Negate; Not = LogicalNot Complement = BitwiseNot } lacks []);

// naga has a second `&` and `|` for booleans. Both come in, but only the first of each goes out.
pairs!(BINARY: BinaryOp, BinaryOperator {
    Multiply Add Subtract Divide Equal NotEqual Less LessEqual Greater GreaterEqual And ShiftLeft ShiftRight;
    Remainder = Modulo Or = InclusiveOr Xor = ExclusiveOr And = LogicalAnd Or = LogicalOr
});

// naga's `Position` and `Barycentric` hold a flag, so both directions convert them by hand.
pairs!(BUILTIN_VALUES: BuiltinValue, BuiltIn {
    VertexIndex InstanceIndex ClipDistances FrontFacing FragDepth PrimitiveIndex SampleIndex SampleMask PointSize PointCoord BaseVertex BaseInstance
    LocalInvocationId LocalInvocationIndex GlobalInvocationId SubgroupInvocationId SubgroupSize SubgroupId NumSubgroups
    ViewIndex DrawIndex MeshTaskSize Vertices VertexCount Primitives PrimitiveCount PointIndex LineIndices
    TriangleIndices CullPrimitive;
    WorkgroupId = WorkGroupId NumWorkgroups = NumWorkGroups
} lacks [Position Barycentric BarycentricNoPerspective GlobalInvocationIndex WorkgroupIndex]);

pairs!(FORMATS: TexelFormat, StorageFormat {
    R8Unorm R8Snorm R8Uint R8Sint R16Unorm R16Snorm R16Uint R16Sint R16Float R32Uint R32Sint R32Float
    Rg8Unorm Rg8Snorm Rg8Uint Rg8Sint Rg16Unorm Rg16Snorm Rg16Uint Rg16Sint Rg16Float Rg32Uint Rg32Sint Rg32Float
    Rgba8Unorm Rgba8Snorm Rgba8Uint Rgba8Sint Rgba16Unorm Rgba16Snorm Rgba16Uint Rgba16Sint Rgba16Float
    Rgba32Uint Rgba32Sint Rgba32Float Bgra8Unorm Rgb10a2Unorm Rgb10a2Uint Rg11b10Ufloat R64Uint;
} lacks []);

pairs!(MATH: Builtin, MathFunction {
    Dot Max Min Abs Clamp Normalize Mix Floor Fract Sqrt InverseSqrt Pow Length Saturate Cos Cosh Sin Sinh Tan Tanh
    Acos Asin Atan Atan2 Asinh Acosh Atanh Radians Degrees Ceil Round Trunc Modf Frexp Ldexp Exp Exp2 Log Log2
    Dot4I8Packed Dot4U8Packed Cross Distance FaceForward Reflect Refract Sign Fma Step Transpose Determinant QuantizeToF16
    CountTrailingZeros CountLeadingZeros CountOneBits ReverseBits ExtractBits InsertBits FirstTrailingBit FirstLeadingBit
    Pack4x8snorm Pack4x8unorm Pack2x16snorm Pack2x16unorm Pack2x16float Pack4xI8 Pack4xU8 Pack4xI8Clamp Pack4xU8Clamp
    Unpack4x8snorm Unpack4x8unorm Unpack2x16snorm Unpack2x16unorm Unpack2x16float Unpack4xI8 Unpack4xU8;
    Smoothstep = SmoothStep
});

pub(super) const DERIVATIVES: Pairs<Builtin, (Axis, Control)> = Pairs(&[
    (Builtin::Dpdx, (Axis::X, Control::None)),
    (Builtin::DpdxCoarse, (Axis::X, Control::Coarse)),
    (Builtin::DpdxFine, (Axis::X, Control::Fine)),
    (Builtin::Dpdy, (Axis::Y, Control::None)),
    (Builtin::DpdyCoarse, (Axis::Y, Control::Coarse)),
    (Builtin::DpdyFine, (Axis::Y, Control::Fine)),
    (Builtin::Fwidth, (Axis::Width, Control::None)),
    (Builtin::FwidthCoarse, (Axis::Width, Control::Coarse)),
    (Builtin::FwidthFine, (Axis::Width, Control::Fine)),
]);

pub(super) const ATOMICS: Pairs<Builtin, AtomicFunction> = Pairs(&[
    (Builtin::AtomicAdd, AtomicFunction::Add),
    (Builtin::AtomicSub, AtomicFunction::Subtract),
    (Builtin::AtomicAnd, AtomicFunction::And),
    (Builtin::AtomicOr, AtomicFunction::InclusiveOr),
    (Builtin::AtomicXor, AtomicFunction::ExclusiveOr),
    (Builtin::AtomicMin, AtomicFunction::Min),
    (Builtin::AtomicMax, AtomicFunction::Max),
    (Builtin::AtomicExchange, AtomicFunction::Exchange { compare: None }),
]);

pub(super) const TEXTURE_ATOMICS: Pairs<Builtin, AtomicFunction> = Pairs(&[
    (Builtin::TextureAtomicAdd, AtomicFunction::Add),
    (Builtin::TextureAtomicAnd, AtomicFunction::And),
    (Builtin::TextureAtomicOr, AtomicFunction::InclusiveOr),
    (Builtin::TextureAtomicXor, AtomicFunction::ExclusiveOr),
    (Builtin::TextureAtomicMin, AtomicFunction::Min),
    (Builtin::TextureAtomicMax, AtomicFunction::Max),
]);

const fn allow(conservative: ConservativeDepth) -> naga::EarlyDepthTest {
    naga::EarlyDepthTest::Allow { conservative }
}

pub(super) const DEPTH_TESTS: Pairs<EarlyDepthTest, naga::EarlyDepthTest> = Pairs(&[
    (EarlyDepthTest::Force, naga::EarlyDepthTest::Force),
    (EarlyDepthTest::GreaterEqual, allow(ConservativeDepth::GreaterEqual)),
    (EarlyDepthTest::LessEqual, allow(ConservativeDepth::LessEqual)),
    (EarlyDepthTest::Unchanged, allow(ConservativeDepth::Unchanged)),
]);

pub(super) const BARRIERS: [(Builtin, naga::Barrier); 4] = [
    (Builtin::SubgroupBarrier, naga::Barrier::SUB_GROUP),
    (Builtin::StorageBarrier, naga::Barrier::STORAGE),
    (Builtin::TextureBarrier, naga::Barrier::TEXTURE),
    (Builtin::WorkgroupBarrier, naga::Barrier::WORK_GROUP),
];

pub(super) const COLLECTIVES: Pairs<Builtin, (Operation, Collective)> = Pairs(&[
    (Builtin::SubgroupAdd, (Operation::Add, Collective::Reduce)),
    (Builtin::SubgroupExclusiveAdd, (Operation::Add, Collective::ExclusiveScan)),
    (Builtin::SubgroupInclusiveAdd, (Operation::Add, Collective::InclusiveScan)),
    (Builtin::SubgroupMul, (Operation::Mul, Collective::Reduce)),
    (Builtin::SubgroupExclusiveMul, (Operation::Mul, Collective::ExclusiveScan)),
    (Builtin::SubgroupInclusiveMul, (Operation::Mul, Collective::InclusiveScan)),
    (Builtin::SubgroupAll, (Operation::All, Collective::Reduce)),
    (Builtin::SubgroupAny, (Operation::Any, Collective::Reduce)),
    (Builtin::SubgroupMin, (Operation::Min, Collective::Reduce)),
    (Builtin::SubgroupMax, (Operation::Max, Collective::Reduce)),
    (Builtin::SubgroupAnd, (Operation::And, Collective::Reduce)),
    (Builtin::SubgroupOr, (Operation::Or, Collective::Reduce)),
    (Builtin::SubgroupXor, (Operation::Xor, Collective::Reduce)),
]);

pub(super) const QUAD_SWAPS: Pairs<Builtin, Direction> = Pairs(&[
    (Builtin::QuadSwapX, Direction::X),
    (Builtin::QuadSwapY, Direction::Y),
    (Builtin::QuadSwapDiagonal, Direction::Diagonal),
]);

/// Starts the name of an override that the export has made for an override-expression. The space
/// keeps it apart from every identifier.
pub(super) const EXPRESSION_PREFIX: &str = "expression ";
