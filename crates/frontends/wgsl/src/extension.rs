//! The extensions of WGSL (§ Extensions), and those that wgpu adds.

use bitflags::bitflags;
use chiaro_ir::{
    AddressSpace, Builtin, BuiltinClass, BuiltinValue, Diagnostic, Extension, Scalar, Span,
};

bitflags! {
    /// A set of the extensions that `enable` directives turn on.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Enables: u32 {
        const F16 = 1 << 0;
        const CLIP_DISTANCES = 1 << 1;
        const DUAL_SOURCE_BLENDING = 1 << 2;
        const SUBGROUPS = 1 << 3;
        const PRIMITIVE_INDEX = 1 << 4;
        const SUBGROUP_SIZE_CONTROL = 1 << 5;
        const PIXEL_LOCAL = 1 << 6;
        const FRAMEBUFFER_FETCH = 1 << 7;
        const ATOMIC_VEC2U = 1 << 8;
        /// What wgpu's dialect has without any directive. The dialect turns it on.
        const WGPU = 1 << 9;
        const BINDING_ARRAY = 1 << 10;
        const RAY_QUERY = 1 << 11;
        const VERTEX_RETURN = 1 << 12;
        const MESH_SHADER = 1 << 13;
        const INT16 = 1 << 14;
        const F64 = 1 << 15;
        const PER_VERTEX = 1 << 16;
        const DEBUG_PRINTF = 1 << 17;
        const DRAW_INDEX = 1 << 18;
    }
}

/// Each extension of both dialects, with its name in an `enable` directive.
const STANDARD: &[(Enables, &str)] = &[
    (Enables::F16, "f16"),
    (Enables::CLIP_DISTANCES, "clip_distances"),
    (Enables::DUAL_SOURCE_BLENDING, "dual_source_blending"),
    (Enables::SUBGROUPS, "subgroups"),
    (Enables::PRIMITIVE_INDEX, "primitive_index"),
    (Enables::SUBGROUP_SIZE_CONTROL, "subgroup_size_control"),
    (Enables::PIXEL_LOCAL, "chromium_experimental_pixel_local"),
    (Enables::FRAMEBUFFER_FETCH, "chromium_experimental_framebuffer_fetch"),
    (Enables::ATOMIC_VEC2U, "atomic_vec2u_min_max"),
];

/// Those of wgpu's dialect alone.
const WGPU: &[(Enables, &str)] = &[
    (Enables::BINDING_ARRAY, "wgpu_binding_array"),
    (Enables::RAY_QUERY, "wgpu_ray_query"),
    (Enables::VERTEX_RETURN, "wgpu_ray_query_vertex_return"),
    (Enables::MESH_SHADER, "wgpu_mesh_shader"),
    (Enables::INT16, "wgpu_int16"),
    (Enables::F64, "wgpu_f64"),
    (Enables::PER_VERTEX, "wgpu_per_vertex"),
    (Enables::DEBUG_PRINTF, "wgpu_debug_printf"),
    (Enables::DRAW_INDEX, "draw_index"),
];

/// The extensions of wgpu that Chiaro lacks, each with what it is.
pub(crate) const UNSUPPORTED: [(&str, &str); 3] = [
    ("wgpu_ray_tracing_pipeline", "ray tracing pipelines"),
    ("wgpu_ray_tracing_invocation_reorder", "the reordering of ray tracing invocations"),
    ("wgpu_cooperative_matrix", "cooperative matrices"),
];

/// The error for something of wgpu's dialect in a standard shader.
#[cold]
pub(crate) fn needs_dialect(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("{what} is not standard WGSL"))
        .at(span)
        .with_help("wgpu's dialect has it: use `--dialect wgpu`")
}

impl Enables {
    /// What wgpu's dialect turns on. naga has subgroups without a directive, and had `f64` so too.
    pub(crate) const WGPU_DIALECT: Self = Self::WGPU.union(Self::SUBGROUPS).union(Self::F64);

    pub(crate) fn wgsl_names() -> impl Iterator<Item = &'static str> {
        STANDARD.iter().chain(WGPU).map(|&(_, name)| name)
    }

    pub(crate) fn from_wgsl_name(name: &str) -> Option<Self> {
        STANDARD
            .iter()
            .chain(WGPU)
            .find(|&&(_, known)| known == name)
            .map(|&(extension, _)| extension)
    }

    /// The name of the first extension in the set.
    pub(crate) fn wgsl_name(self) -> &'static str {
        let mut all = STANDARD.iter().chain(WGPU);
        all.find(|&&(extension, _)| self.contains(extension)).map_or("", |&(_, name)| name)
    }

    /// Whether the standard dialect has this extension.
    pub(crate) fn is_standard(self) -> bool {
        STANDARD.iter().any(|&(extension, _)| extension == self)
    }

    /// Turns on an extension, and any other that it implies.
    pub(crate) fn enable(&mut self, extension: Self) {
        self.insert(extension);
        if extension == Self::SUBGROUP_SIZE_CONTROL {
            self.insert(Self::SUBGROUPS);
        }
    }

    /// What a shader must enable to use this scalar type.
    pub(crate) fn for_scalar(scalar: Scalar) -> Self {
        use Scalar::*;
        match scalar {
            F16 => Self::F16,
            I64 | U64 => Self::WGPU,
            I16 | U16 => Self::INT16,
            F64 => Self::F64,
            Bool | AbstractInt | I32 | U32 | AbstractFloat | F32 => Self::empty(),
        }
    }

    /// What a shader must enable to name this address space.
    pub(crate) fn for_space(space: AddressSpace) -> Self {
        use AddressSpace::*;
        match space {
            PixelLocal => Self::PIXEL_LOCAL,
            TaskPayload => Self::MESH_SHADER,
            Function | Private | Workgroup | Uniform | Storage | Immediate | Input | Output => {
                Self::empty()
            }
        }
    }

    /// What a shader must enable to call this builtin function.
    pub(crate) fn for_function(function: Builtin) -> Self {
        use BuiltinClass::*;
        match function.class() {
            Subgroup => Self::SUBGROUPS,
            RayQuery => Self::RAY_QUERY,
            Atomic if matches!(function, Builtin::AtomicStoreMin | Builtin::AtomicStoreMax) => {
                Self::ATOMIC_VEC2U
            }
            Texture if function.is_texture_atomic() => Self::WGPU,
            Barrier if function == Builtin::SubgroupBarrier => Self::WGPU,
            Math | Derivative | Sample | Texture | Atomic | Barrier | Buffer => Self::empty(),
            RayHit | Mesh | Hint | Interlock => Self::empty(),
        }
    }

    /// What a shader must enable to name this value in `@builtin`.
    pub(crate) fn for_builtin_value(builtin: BuiltinValue) -> Self {
        use BuiltinValue::*;
        match Extension::of_builtin_value(builtin) {
            Some(Extension::MeshShaders) => Self::MESH_SHADER,
            Some(Extension::DrawIndex) => Self::DRAW_INDEX,
            Some(_) => Self::WGPU,
            None if builtin == ClipDistances => Self::CLIP_DISTANCES,
            None if builtin == PrimitiveIndex => Self::PRIMITIVE_INDEX,
            None if builtin.needs_subgroups() => Self::SUBGROUPS,
            None => Self::empty(),
        }
    }
}

/// What a `requires` directive may name. All of them are always on.
pub(crate) const LANGUAGE_EXTENSIONS: [&str; 14] = [
    "readonly_and_readwrite_storage_textures",
    "packed_4x8_integer_dot_product",
    "unrestricted_pointer_parameters",
    "pointer_composite_access",
    "uniform_buffer_standard_layout",
    "subgroup_id",
    "subgroup_uniformity",
    "texture_and_sampler_let",
    "texture_formats_tier1",
    "linear_indexing",
    "immediate_address_space",
    "fragment_depth",
    "buffer_view",
    "swizzle_assignment",
];

#[test]
fn every_extension_has_a_name() {
    for extension in Enables::all() - Enables::WGPU {
        assert!(Enables::from_wgsl_name(extension.wgsl_name()) == Some(extension));
    }
}
