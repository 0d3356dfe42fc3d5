//! The description itself. Its JSON has these names in camel case, and later versions only add to
//! it.

use chiaro_ir::{
    Binding, BuiltinValue, EarlyDepthTest, Extension, Interpolation, Sampling, Stage, TexelFormat,
    Topology,
};

/// The version of the JSON form.
pub const VERSION: u32 = 1;

macro_rules! model {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
        #[non_exhaustive]
        $item
    )*};
}

model! {
    /// A whole shader.
    pub struct Reflection {
        /// The [`VERSION`] of the form in which this was written.
        pub version: u32,
        /// The entry points, in the order of the shader.
        pub entry_points: Vec<EntryPoint>,
        /// The structs that the shader declares, whether or not a buffer holds them.
        pub structs: Vec<Struct>,
        /// All overrides, even those that no entry point uses.
        pub overrides: Vec<Override>,
        /// What two stages share, if they were described together.
        pub pipeline: Option<Pipeline>,
        /// The textures and samplers that shared one binding in SPIR-V or GLSL, as in a `sampler2D`.
        #[cfg_attr(feature = "serde", serde(default))]
        pub moved_samplers: Vec<Pair>,
    }

    /// The layout that the stages of a pipeline share.
    pub struct Pipeline {
        /// The name of the task shader's entry point, if one was described too.
        pub task: Option<String>,
        /// The name of the vertex shader's entry point, or of the mesh shader in its place.
        pub vertex: String,
        /// The name of the fragment shader's entry point.
        pub fragment: String,
        /// The resources of both stages, in order of group and binding.
        pub bindings: Vec<PipelineResource>,
        /// The bytes of immediate data that suffice for both stages.
        pub immediate_size: u32,
    }

    /// One entry of a bind group layout that suits both stages.
    pub struct PipelineResource {
        /// Its name in the first stage that uses it.
        pub name: String,
        /// Its `@group`.
        pub group: u32,
        /// Its `@binding` within that group.
        pub binding: u32,
        /// `GPUShaderStage` flags: 1 for the vertex shader, and 2 for the fragment shader. A task
        /// shader has 8 and a mesh shader 16, which WebGPU does not know.
        pub visibility: u32,
        /// A layout that allows what either stage does with it.
        pub layout: Layout,
        /// Whether it is a binding array.
        #[cfg_attr(feature = "serde", serde(default))]
        pub is_array: bool,
        /// The largest size of that array in any stage, unless some stage leaves it open.
        pub count: Option<u32>,
    }

    /// An entry point, with what it uses itself or through the functions that it calls.
    pub struct EntryPoint {
        /// Its name in the shader.
        pub name: String,
        /// The stage that its attribute names.
        pub stage: Stage,
        /// For a stage with workgroups, unless an override decides it.
        pub workgroup_size: Option<[u32; 3]>,
        /// Its `@subgroup_size`, unless an override decides it.
        pub subgroup_size: Option<u32>,
        /// Bytes, as WebGPU counts them against its limit, unless an override decides them.
        pub workgroup_memory: Option<u64>,
        /// The bytes of its immediate data, rounded up to a multiple of 4.
        pub immediate_size: u32,
        /// Its parameters, with a struct replaced by its members.
        pub inputs: Vec<Variable>,
        /// Its result, with a struct replaced by its members. For a mesh shader, the members of a
        /// vertex and then those of a primitive.
        pub outputs: Vec<Variable>,
        /// The resources that it uses, in order of group and binding.
        pub bindings: Vec<Resource>,
        /// Which textures it samples with which samplers.
        pub texture_sampler_pairs: Vec<Pair>,
        /// The names of the overrides that it uses.
        pub overrides: Vec<String>,
        /// The bytes of its `@payload`.
        pub payload_size: Option<u32>,
        /// What it gives, if it is a mesh shader.
        pub mesh: Option<Mesh>,
        /// Its `@early_depth_test`.
        pub early_depth_test: Option<EarlyDepthTest>,
        /// What it uses beyond standard WGSL.
        #[cfg_attr(feature = "serde", serde(default))]
        pub extensions: Vec<Extension>,
    }

    /// What one workgroup of a mesh shader may give.
    pub struct Mesh {
        /// The kind of its primitives.
        pub topology: Topology,
        /// The most vertices.
        pub max_vertices: u32,
        /// The most primitives.
        pub max_primitives: u32,
    }

    /// An input or output. It has a location, a built-in value or a colour attachment.
    pub struct Variable {
        /// The name of the parameter or member. It is empty for a result that is not a struct.
        pub name: String,
        /// Its type, in WGSL's spelling.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: String,
        /// Its `@location`.
        pub location: Option<u32>,
        /// Its `@builtin`.
        pub builtin: Option<BuiltinValue>,
        /// Its `@color`: the attachment whose current value it reads.
        pub color: Option<u32>,
        /// Its `@blend_src`: which of the two sources of dual-source blending it is.
        pub blend_src: Option<u8>,
        /// The first argument of its `@interpolate`.
        pub interpolation: Option<Interpolation>,
        /// The second argument of its `@interpolate`.
        pub sampling: Option<Sampling>,
        /// Whether it is `@invariant`.
        #[cfg_attr(feature = "serde", serde(default))]
        pub invariant: bool,
        /// Whether it is `@per_primitive`.
        #[cfg_attr(feature = "serde", serde(default))]
        pub per_primitive: bool,
    }

    /// A buffer, texture, sampler or acceleration structure, or a binding array of one of those.
    pub struct Resource {
        /// Its name in the shader.
        pub name: String,
        /// Its `@group`.
        pub group: u32,
        /// Its `@binding` within that group.
        pub binding: u32,
        /// Its type, in WGSL's spelling.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: String,
        /// Its entry in WebGPU's default bind group layout. For a binding array, that of each element.
        pub layout: Layout,
        /// Whether it is a binding array.
        #[cfg_attr(feature = "serde", serde(default))]
        pub is_array: bool,
        /// The size of that array, unless the host or an override decides it.
        pub count: Option<u32>,
    }

    /// What a bind group layout needs. The JSON is that part of WebGPU's `GPUBindGroupLayoutEntry`.
    #[cfg_attr(feature = "serde", serde(rename_all_fields = "camelCase"))]
    pub enum Layout {
        /// A uniform or storage buffer.
        #[non_exhaustive]
        Buffer {
            /// Its address space and access.
            #[cfg_attr(feature = "serde", serde(rename = "type"))]
            kind: BufferKind,
            /// The fewest bytes that may be bound. A runtime-sized array counts as one element.
            min_binding_size: u32,
        },
        /// A `sampler` or `sampler_comparison`.
        #[non_exhaustive]
        Sampler {
            /// What the sampler may do.
            #[cfg_attr(feature = "serde", serde(rename = "type"))]
            kind: SamplerKind,
        },
        /// A sampled, multisampled or depth texture.
        #[non_exhaustive]
        Texture {
            /// The formats that may be bound.
            sample_type: SampleType,
            /// The shape of the view to bind.
            view_dimension: ViewDimension,
            /// Whether a texel has several samples.
            multisampled: bool,
        },
        /// A `texture_storage_*`.
        #[non_exhaustive]
        StorageTexture {
            /// Whether the shader may read it, write it or both.
            access: StorageAccess,
            /// The one format that may be bound.
            format: TexelFormat,
            /// The shape of the view to bind.
            view_dimension: ViewDimension,
        },
        /// A `texture_external`.
        #[non_exhaustive]
        ExternalTexture {},
        /// wgpu's `acceleration_structure`.
        #[non_exhaustive]
        AccelerationStructure {
            /// Whether the shader may read the vertices of a hit.
            vertex_return: bool,
        },
    }

    /// A texture that is sampled with a sampler.
    pub struct Pair {
        /// Where the texture is bound.
        pub texture: Binding,
        /// Where the sampler is bound.
        pub sampler: Binding,
    }

    /// The layout of a struct.
    pub struct Struct {
        /// Its name in the shader.
        pub name: String,
        /// Its bytes, padding included. `None` if it ends in a runtime-sized array.
        pub size: Option<u32>,
        /// Its alignment in bytes.
        pub align: u32,
        /// Its members, in order of offset.
        pub members: Vec<Member>,
    }

    /// A member of a struct.
    pub struct Member {
        /// Its name in the shader.
        pub name: String,
        /// Its type, in WGSL's spelling.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: String,
        /// The bytes from the start of the struct.
        pub offset: u32,
        /// The bytes of its type, whatever its `@size`. `None` for a runtime-sized array.
        pub size: Option<u32>,
        /// The bytes between the elements of an array or the columns of a matrix.
        pub stride: Option<u32>,
    }

    /// A pipeline-overridable constant.
    pub struct Override {
        /// Its name in the shader.
        pub name: String,
        /// Its `@id`, by which a pipeline must then name it.
        pub id: Option<u16>,
        /// Its type, in WGSL's spelling.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: String,
        /// Whether it has no default, so that a pipeline that uses it must give a value.
        pub required: bool,
        /// Its default, unless that depends on another override. `true` is 1.
        pub default: Option<f64>,
    }
}

macro_rules! webgpu_enums {
    ($($(#[$meta:meta])* $name:ident { $($variant:ident = $text:literal),* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum $name {
            $(
                #[doc = concat!("In JSON, `\"", $text, "\"`.")]
                #[cfg_attr(feature = "serde", serde(rename = $text))]
                $variant,
            )*
        }

        impl $name {
            /// Its spelling in WebGPU.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }
    )*};
}

webgpu_enums! {
    /// `GPUBufferBindingType`.
    BufferKind { Uniform = "uniform", Storage = "storage", ReadOnlyStorage = "read-only-storage" }
    /// `GPUSamplerBindingType`. It is non-filtering if the entry point uses it on a depth or
    /// integer texture.
    SamplerKind { Filtering = "filtering", NonFiltering = "non-filtering", Comparison = "comparison" }
    /// `GPUTextureSampleType`. A float texture is unfilterable if the entry point never samples it.
    SampleType {
        Float = "float", UnfilterableFloat = "unfilterable-float", Depth = "depth",
        Sint = "sint", Uint = "uint"
    }
    /// `GPUStorageTextureAccess`, to which wgpu adds `"atomic"`.
    StorageAccess {
        WriteOnly = "write-only", ReadOnly = "read-only", ReadWrite = "read-write", Atomic = "atomic"
    }
    /// `GPUTextureViewDimension`.
    ViewDimension { D1 = "1d", D2 = "2d", D2Array = "2d-array", Cube = "cube", CubeArray = "cube-array", D3 = "3d" }
}

impl Pair {
    /// A pair of these bindings.
    pub fn new(texture: Binding, sampler: Binding) -> Self {
        Self { texture, sampler }
    }
}
