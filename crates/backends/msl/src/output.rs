//! The text, and what the host must know to use it.

use std::collections::BTreeSet;

use chiaro_ir::{Binding, Function, Module, Stage};
use chiaro_lowering::requirements::{Kind, Role};
use chiaro_lowering::{Lowered, Requirements};

use crate::Version;

/// A compiled module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Output {
    /// The source code, for Metal to compile.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub text: String,
    /// The language version to compile it with.
    pub version: Version,
    /// The entry points that the text has, in the order of the shader.
    pub entry_points: Vec<EntryPoint>,
    /// The buffer at [`EntryPoint::buffer_sizes_slot`] holds a `u32` for each of these: how many
    /// bytes are bound there. For a binding array it is the index, in that buffer, of a further
    /// `u32` for each of the array's buffers.
    pub buffer_sizes: Vec<Binding>,
    /// What the host must supply because of the shared passes.
    pub lowered: Lowered,
    /// All that the host must bind, enable or set.
    pub requirements: Requirements,
}

impl Output {
    /// Raises the version to at least that of the other stage of a pipeline.
    #[doc(hidden)]
    pub fn raise_version(&mut self, version: Version) {
        self.version = self.version.max(version);
        self.requirements.version = Some(self.version.to_string().into());
    }
}

/// One function of the text that a pipeline can use.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct EntryPoint {
    /// Its name in the shader.
    pub source_name: String,
    /// Its name in the text, which differs if Metal reserves the other, as it does `main`.
    pub name: String,
    /// Whether it is a `vertex`, `fragment`, `kernel`, `object` or `mesh` function.
    pub stage: Stage,
    /// The threads of a threadgroup, which in Metal are the host's to give.
    pub workgroup_size: Option<[u32; 3]>,
    /// The buffers, textures and samplers that it takes, in order of binding. Those in argument
    /// buffers are only in the requirements.
    pub resources: Vec<Resource>,
    /// The buffer slot of [`Output::buffer_sizes`], if it reads them.
    pub buffer_sizes_slot: Option<u32>,
    /// The buffer slot of its immediate data.
    pub immediates_slot: Option<u32>,
    /// Unless it is 0, the host must set this length of threadgroup memory at index 0.
    pub threadgroup_bytes: u32,
    /// The buffer slots of what else the host supplies. The requirements have them.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) other_slots: Vec<(Role, u32)>,
    /// The group and size of each argument buffer.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) argument_buffers: Vec<(u32, u32)>,
    /// The members that it uses of those.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) arguments: BTreeSet<Binding>,
}

/// Where the host binds one variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Resource {
    /// Its `@group` and `@binding`, after any remapping.
    pub binding: Binding,
    /// The table of arguments that `slot` counts in.
    pub class: ResourceClass,
    /// The index in that table.
    pub slot: u32,
}

/// A kind of argument. Each kind counts its slots from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum ResourceClass {
    /// A uniform or storage buffer, an acceleration structure, or the argument buffer of any binding
    /// array.
    Buffer,
    /// A texture of any kind, storage textures included.
    Texture,
    /// A sampler, with or without a comparison.
    Sampler,
}

impl ResourceClass {
    /// The name of its attribute.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Buffer => "buffer",
            Self::Texture => "texture",
            Self::Sampler => "sampler",
        }
    }

    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "the use of a variable without a slot is refused"
    )]
    pub(crate) fn of(kind: Kind) -> Option<Self> {
        use Kind::*;
        match kind {
            UniformBuffer | StorageBuffer | ReadOnlyStorageBuffer | Constants => Some(Self::Buffer),
            AccelerationStructure => Some(Self::Buffer),
            Texture | StorageTexture | ReadOnlyStorageTexture => Some(Self::Texture),
            Sampler => Some(Self::Sampler),
            _ => None,
        }
    }
}

impl EntryPoint {
    pub(crate) fn new(module: &Module, function: Function, stage: Stage, name: String) -> Self {
        Self {
            source_name: module.function_name(function).to_owned(),
            name,
            stage,
            workgroup_size: module.workgroup_size(function),
            resources: Vec::new(),
            buffer_sizes_slot: None,
            immediates_slot: None,
            threadgroup_bytes: 0,
            other_slots: Vec::new(),
            argument_buffers: Vec::new(),
            arguments: BTreeSet::new(),
        }
    }

    pub(crate) fn other_slot(&self, role: Role) -> Option<u32> {
        self.other_slots.iter().find(|it| it.0 == role).map(|it| it.1)
    }
}
