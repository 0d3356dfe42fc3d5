//! The text, and what the host must know to use it.

use chiaro_ir::{Binding, Stage};
use chiaro_lowering::requirements::Kind;
use chiaro_lowering::{Lowered, Requirements};

use crate::Version;

/// A compiled entry point, whose name is `main`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Output {
    /// The source code, for the driver to compile.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub text: String,
    /// The version in its `#version` line.
    pub version: Version,
    /// The type of shader object to create for it.
    pub stage: Stage,
    /// The extensions that the text requires.
    pub extensions: Vec<&'static str>,
    /// The buffers and storage textures, in order of binding.
    pub resources: Vec<Resource>,
    /// Each pair of a texture and a sampler that it uses, in order of first use.
    pub samplers: Vec<CombinedSampler>,
    /// The uniform buffer slot in whose bytes 16 to 19 the host must put a draw's first instance.
    pub draw_parameters_slot: Option<u32>,
    /// The uniform buffer slot of the viewport's depths. The requirements have it.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) depth_range_slot: Option<u32>,
    /// The uniform buffer slot of the immediate data.
    pub immediates_slot: Option<u32>,
    /// The slot of the table of [buffer sizes](Requirements::buffer_sizes), which each stage has
    /// for itself. It is a uniform buffer, or a storage buffer if it covers a binding array.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub buffer_sizes_slot: Option<u32>,
    /// The slots after those that it uses.
    pub next_slots: FirstSlots,
    /// What the host must supply because of the shared passes.
    pub lowered: Lowered,
    /// All that the host must bind, enable or set.
    pub requirements: Requirements,
}

/// Where the host binds one buffer or storage texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Resource {
    /// Its `@group` and `@binding`, after any remapping.
    pub binding: Binding,
    /// The kind of binding point that `slot` counts.
    pub class: ResourceClass,
    /// The index of the binding point, or the image unit.
    pub slot: u32,
}

/// A kind of binding point. Each kind counts its slots apart from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum ResourceClass {
    /// For `GL_UNIFORM_BUFFER`.
    UniformBuffer,
    /// For `GL_SHADER_STORAGE_BUFFER`.
    StorageBuffer,
    /// An image unit, for a storage texture.
    Image,
}

impl ResourceClass {
    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "the use of a variable without a slot is refused"
    )]
    pub(crate) fn of(kind: Kind) -> Option<Self> {
        match kind {
            Kind::UniformBuffer | Kind::Constants => Some(Self::UniformBuffer),
            Kind::StorageBuffer | Kind::ReadOnlyStorageBuffer => Some(Self::StorageBuffer),
            Kind::StorageTexture | Kind::ReadOnlyStorageTexture => Some(Self::Image),
            _ => None,
        }
    }
}

/// A texture unit, at which the host binds a texture and a sampler together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CombinedSampler {
    /// The uniform's name in the text.
    pub name: String,
    /// The index of the texture unit.
    pub unit: u32,
    /// The texture's binding, after any remapping.
    pub texture: Binding,
    /// The sampler's binding. It is `None` where the texture is only loaded from or measured.
    pub sampler: Option<Binding>,
    /// Where `sampler` is `None`, the sampler of its own that the host must bind. With OpenGL's
    /// default filters the texture would be incomplete, and read as black.
    pub host_sampler: Option<HostSampler>,
    /// The name of a `uint` uniform that the host must set to the texture's number of levels, or of
    /// samples. ES cannot ask for them, so this occurs only if ES was chosen.
    pub count_uniform: Option<String>,
}

/// A sampler that magnifies with `NEAREST`, named for how it minifies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "SCREAMING_SNAKE_CASE"))]
#[non_exhaustive]
pub enum HostSampler {
    /// Only the first level is used.
    Nearest,
    /// The shader, or one that it may be drawn with, uses levels past the first.
    NearestMipmapNearest,
}

/// A slot of each class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct FirstSlots {
    /// A binding point for uniform buffers.
    pub uniform_buffer: u32,
    /// A binding point for storage buffers.
    pub storage_buffer: u32,
    /// An image unit.
    pub image: u32,
    /// A texture unit.
    pub texture_unit: u32,
}
