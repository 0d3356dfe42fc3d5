//! The extensions of WGSL (§ Extensions).

use bitflags::bitflags;
use chiaro_ir::{AddressSpace, BuiltinClass, BuiltinValue, Scalar};

bitflags! {
    /// A set of the extensions that `enable` directives turn on.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Enables: u64 {
        const F16 = 1 << 0;
        const CLIP_DISTANCES = 1 << 1;
        const DUAL_SOURCE_BLENDING = 1 << 2;
        const SUBGROUPS = 1 << 3;
        const PRIMITIVE_INDEX = 1 << 4;
        const SUBGROUP_SIZE_CONTROL = 1 << 5;
        const PIXEL_LOCAL = 1 << 6;
        const FRAMEBUFFER_FETCH = 1 << 7;
    }
}

/// Each extension with its name in an `enable` directive.
const NAMES: &[(Enables, &str)] = &[
    (Enables::F16, "f16"),
    (Enables::CLIP_DISTANCES, "clip_distances"),
    (Enables::DUAL_SOURCE_BLENDING, "dual_source_blending"),
    (Enables::SUBGROUPS, "subgroups"),
    (Enables::PRIMITIVE_INDEX, "primitive_index"),
    (Enables::SUBGROUP_SIZE_CONTROL, "subgroup_size_control"),
    (Enables::PIXEL_LOCAL, "chromium_experimental_pixel_local"),
    (Enables::FRAMEBUFFER_FETCH, "chromium_experimental_framebuffer_fetch"),
];

impl Enables {
    pub(crate) fn wgsl_names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().map(|&(_, name)| name)
    }

    pub(crate) fn from_wgsl_name(name: &str) -> Option<Self> {
        NAMES.iter().find(|&&(_, known)| known == name).map(|&(extension, _)| extension)
    }

    /// The name of the first extension in the set.
    pub(crate) fn wgsl_name(self) -> &'static str {
        NAMES.iter().find(|&&(extension, _)| self.contains(extension)).map_or("", |&(_, name)| name)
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
            Bool | AbstractInt | I32 | U32 | AbstractFloat | F32 => Self::empty(),
        }
    }

    /// What a shader must enable to name this address space.
    pub(crate) fn for_space(space: AddressSpace) -> Self {
        use AddressSpace::*;
        match space {
            PixelLocal => Self::PIXEL_LOCAL,
            Function | Private | Workgroup | Uniform | Storage | Immediate | Input | Output => {
                Self::empty()
            }
        }
    }

    /// What a shader must enable to call the builtin functions of this class.
    pub(crate) fn for_functions(class: BuiltinClass) -> Self {
        use BuiltinClass::*;
        match class {
            Subgroup => Self::SUBGROUPS,
            Math | Derivative | Sample | Texture | Atomic | Barrier | Buffer | Interlock => {
                Self::empty()
            }
        }
    }

    /// What a shader must enable to name this value in `@builtin`.
    pub(crate) fn for_builtin_value(builtin: BuiltinValue) -> Self {
        use BuiltinValue::*;
        match builtin {
            ClipDistances => Self::CLIP_DISTANCES,
            PrimitiveIndex => Self::PRIMITIVE_INDEX,
            SubgroupInvocationId | SubgroupSize | SubgroupId | NumSubgroups => Self::SUBGROUPS,
            VertexIndex
            | InstanceIndex
            | Position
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
            | NumWorkgroups
            | PointSize => Self::empty(),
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
    for extension in Enables::all() {
        assert!(Enables::from_wgsl_name(extension.wgsl_name()) == Some(extension));
    }
}
