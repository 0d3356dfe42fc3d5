//! What the text must enable, and which feature of the device goes with it.

use chiaro_ir::{AddressSpace, BuiltinValue, Extension, Scalar};

pub(crate) const MESH_SHADER: &str = "wgpu_mesh_shader";
pub(crate) const RAY_QUERY: &str = "wgpu_ray_query";

pub(crate) fn of_scalar(scalar: Scalar) -> Option<&'static str> {
    use Scalar::*;
    match scalar {
        F16 => Some("f16"),
        I16 | U16 => Some("wgpu_int16"),
        F64 => Some("wgpu_f64"),
        Bool | I32 | U32 | I64 | U64 | F32 | AbstractInt | AbstractFloat => None,
    }
}

pub(crate) fn of_space(space: AddressSpace) -> Option<&'static str> {
    use AddressSpace::*;
    match space {
        PixelLocal => Some("chromium_experimental_pixel_local"),
        TaskPayload => Some(MESH_SHADER),
        Function | Private | Workgroup | Uniform | Storage | Immediate | Input | Output => None,
    }
}

pub(crate) fn of_builtin(builtin: BuiltinValue) -> Option<&'static str> {
    use BuiltinValue::*;
    match builtin {
        ClipDistances | PrimitiveIndex | DrawIndex => Some(builtin.name()),
        SubgroupInvocationId | SubgroupSize | SubgroupId | NumSubgroups => Some("subgroups"),
        MeshTaskSize | Vertices | VertexCount | Primitives | PrimitiveCount | PointIndex
        | LineIndices | TriangleIndices | CullPrimitive => Some(MESH_SHADER),
        ViewIndex
        | Barycentric
        | BarycentricNoPerspective
        | VertexIndex
        | InstanceIndex
        | Position
        | PointSize
        | PointCoord
        | BaseVertex
        | BaseInstance
        | FrontFacing
        | FragDepth
        | SampleIndex
        | SampleMask
        | LocalInvocationId
        | LocalInvocationIndex
        | GlobalInvocationId
        | GlobalInvocationIndex
        | WorkgroupId
        | WorkgroupIndex
        | NumWorkgroups => None,
    }
}

/// The `GPUFeatureName` for what a directive enables, if the standard has one.
pub(crate) fn standard_feature(enabled: &str) -> Option<&'static str> {
    Some(match enabled {
        "f16" => "shader-f16",
        "clip_distances" => "clip-distances",
        "dual_source_blending" => "dual-source-blending",
        "subgroups" => "subgroups",
        "primitive_index" => "primitive-index",
        "subgroup_size_control" => "subgroup-size-control",
        _ => return None,
    })
}

/// The features of wgpu that an extension needs, by the names that wgpu gives them beside the
/// standard's. There are none for Dawn's extension, which is in both dialects.
pub(crate) fn wgpu_features(extension: Extension) -> &'static [&'static str] {
    use Extension::*;
    match extension {
        AtomicVec2u => &[],
        Int16 => &["wgpu-shader-i16"],
        Int64 => &["wgpu-shader-int64"],
        Float64 => &["wgpu-shader-f64"],
        WideLocations => &["wgpu-vertex-attribute-64-bit"],
        Int64AtomicMinMax => &["wgpu-shader-int64-atomic-min-max"],
        Int64Atomics => &["wgpu-shader-int64-atomic-all-ops"],
        Float32Atomics => &["wgpu-shader-float32-atomic"],
        TextureAtomics => &["wgpu-texture-atomic"],
        Int64Textures => &["wgpu-texture-int64-atomic"],
        TextureArrays => &["wgpu-texture-binding-array"],
        StorageBufferArrays => {
            &["wgpu-buffer-binding-array", "wgpu-storage-resource-binding-array"]
        }
        UniformBufferArrays => &["wgpu-buffer-binding-array", "wgpu-uniform-buffer-binding-arrays"],
        AccelerationStructureArrays => &["wgpu-acceleration-structure-binding-array"],
        // The array's elements decide.
        UnsizedBindingArrays => &[],
        RayQueries => &["wgpu-ray-query"],
        RayVertexReturn => &["wgpu-ray-hit-vertex-return"],
        MeshShaders => &["wgpu-mesh-shader"],
        MeshPoints => &["wgpu-mesh-shader-points"],
        ViewIndex => &["wgpu-multiview"],
        DrawIndex => &["wgpu-shader-draw-index"],
        Barycentrics => &["wgpu-shader-barycentrics"],
        PerVertex => &["wgpu-shader-per-vertex"],
        EarlyDepthTest => &["wgpu-shader-early-depth-test"],
        Coherent => &["wgpu-memory-decoration-coherent"],
        Volatile => &["wgpu-memory-decoration-volatile"],
        DebugPrintf => &["wgpu-debug-printf"],
        SubgroupBarrier => &["subgroups", "wgpu-subgroup-barrier"],
        VertexSubgroups => &["wgpu-subgroup-vertex"],
    }
}
