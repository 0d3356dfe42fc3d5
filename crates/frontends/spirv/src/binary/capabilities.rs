//! The capabilities that a binary may declare.

use rspirv::spirv::Capability::{self, *};

use crate::refusal::{Result, decode, unsupported};

/// Refuses a capability of which the reader takes no part.
///
/// Compilers declare more than they use, so one that passes here may still have an instruction or a
/// type that is refused where it is used.
pub(super) fn check(word: u32) -> Result {
    let capability = decode(Capability::from_u32, word, "capability")?;
    let what = match capability {
        Matrix | Shader | Float16 | Float64 | Int8 | Int16 | Int64 | VulkanMemoryModel => return Ok(()),
        // A fragment shader declares either of these to read `PrimitiveId`.
        Geometry | Tessellation => return Ok(()),
        VulkanMemoryModelDeviceScope
        | VariablePointers
        | VariablePointersStorageBuffer
        | StorageBuffer16BitAccess
        | UniformAndStorageBuffer16BitAccess
        | StoragePushConstant16
        | StorageInputOutput16
        | ReplicatedCompositesEXT
        | ExpectAssumeKHR
        | DotProduct
        | DotProductInputAll
        | DotProductInput4x8Bit | DotProductInput4x8BitPacked
        | Int64Atomics
        | AtomicFloat32AddEXT
        // Stages and their built-in values.
        | ClipDistance
        | CullDistance
        | SampleRateShading
        | DrawParameters
        | MultiView
        | FragmentBarycentricKHR
        | InterpolationFunction
        | DerivativeControl
        | DemoteToHelperInvocation
        | MeshShadingEXT
        | RayQueryKHR
        | RayQueryPositionFetchKHR
        | RayTraversalPrimitiveCullingKHR
        // Images.
        | Sampled1D
        | Image1D
        | SampledCubeArray
        | ImageCubeArray
        | SampledBuffer
        | ImageBuffer
        | ImageMSArray
        | StorageImageMultisample
        | ImageGatherExtended
        | ImageQuery
        | MinLod
        | InputAttachment
        | Int64ImageEXT
        | StorageImageExtendedFormats
        | StorageImageReadWithoutFormat
        | StorageImageWriteWithoutFormat
        // Binding arrays.
        | ShaderNonUniform
        | RuntimeDescriptorArray
        | UniformBufferArrayDynamicIndexing
        | SampledImageArrayDynamicIndexing
        | StorageBufferArrayDynamicIndexing
        | StorageImageArrayDynamicIndexing
        | InputAttachmentArrayDynamicIndexing
        | UniformBufferArrayNonUniformIndexing
        | SampledImageArrayNonUniformIndexing
        | StorageBufferArrayNonUniformIndexing
        | StorageImageArrayNonUniformIndexing
        | InputAttachmentArrayNonUniformIndexing
        // Subgroups.
        | GroupNonUniform
        | GroupNonUniformVote
        | GroupNonUniformArithmetic
        | GroupNonUniformBallot
        | GroupNonUniformShuffle
        | GroupNonUniformShuffleRelative
        | GroupNonUniformClustered
        | GroupNonUniformQuad => return Ok(()),
        Addresses | PhysicalStorageBufferAddresses => "buffer addresses",
        SparseResidency => "sparse textures",
        StorageBuffer8BitAccess | UniformAndStorageBuffer8BitAccess | StoragePushConstant8 => {
            "8-bit integers"
        }
        RayTracingKHR | RayTracingNV => "ray tracing pipelines",
        CooperativeMatrixKHR | CooperativeMatrixNV => "cooperative matrices",
        DescriptorHeapEXT | UntypedPointersKHR => "descriptor heaps or untyped pointers",
        Kernel => "OpenCL kernels",
        _ => return Err(unsupported(format_args!("the capability `{capability:?}`"))),
    };
    Err(unsupported(format_args!("{what} (the capability `{capability:?}`)")))
}
