//! The versions of SPIR-V, and what the earlier ones lack.

use chiaro_ir::{
    BuiltinClass, BuiltinValue, Diagnostic, Extension, Feature, Function, Module, Op, Span,
};

/// A version of SPIR-V. In an options file it is a string, such as `"1.5"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Version {
    /// For Vulkan 1.0.
    #[cfg_attr(feature = "serde", serde(rename = "1.0"))]
    V1_0,
    /// For Vulkan 1.1.
    #[cfg_attr(feature = "serde", serde(rename = "1.1"))]
    V1_1,
    /// For Vulkan 1.1.
    #[cfg_attr(feature = "serde", serde(rename = "1.2"))]
    V1_2,
    /// For Vulkan 1.1. It is the first with subgroups.
    #[cfg_attr(feature = "serde", serde(rename = "1.3"))]
    V1_3,
    /// For Vulkan 1.1 with `VK_KHR_spirv_1_4`. It is the first with mesh shaders.
    #[cfg_attr(feature = "serde", serde(rename = "1.4"))]
    V1_4,
    /// For Vulkan 1.2.
    #[cfg_attr(feature = "serde", serde(rename = "1.5"))]
    V1_5,
    /// For Vulkan 1.3. It has WGSL's own `discard`, and packed dot products.
    #[cfg_attr(feature = "serde", serde(rename = "1.6"))]
    V1_6,
}

impl Version {
    /// Every version, from the oldest on.
    pub const ALL: [Self; 7] =
        [Self::V1_0, Self::V1_1, Self::V1_2, Self::V1_3, Self::V1_4, Self::V1_5, Self::V1_6];

    /// As an options file spells it.
    pub fn name(self) -> &'static str {
        ["1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"][self as usize]
    }

    /// As the header of a module has it.
    pub(crate) fn word(self) -> u32 {
        0x0001_0000 | (self as u32) << 8
    }

    /// Fails at the first thing in a module that needs a later version.
    pub(crate) fn check(self, module: &Module) -> Result<(), Diagnostic> {
        let extensions = module.extensions().into_iter();
        let needs = extensions.map(|(it, span)| (first_with(it), it.description(), span));
        let subgroups = first_use_of_subgroups(module).map(|span| (Self::V1_3, "subgroups", span));
        needs.chain(subgroups).try_for_each(|(needed, what, span)| self.require(needed, what, span))
    }

    pub(crate) fn require(self, needed: Self, what: &str, span: Span) -> Result<(), Diagnostic> {
        if needed <= self {
            return Ok(());
        }
        Err(Diagnostic::error(format!("SPIR-V {} has no {what}", self.name()))
            .at(span)
            .with_help(format!("choose version {} or a later one", needed.name())))
    }
}

/// The first version in which Vulkan takes an extension.
fn first_with(extension: Extension) -> Version {
    use Extension::*;
    match extension {
        MeshShaders | MeshPoints | RayVertexReturn => Version::V1_4,
        RayQueries
        | AccelerationStructureArrays
        | Int64Textures
        | SubgroupBarrier
        | VertexSubgroups => Version::V1_3,
        Int16 | Int64 | Float64 | WideLocations | AtomicVec2u | Int64AtomicMinMax
        | Int64Atomics | Float32Atomics | TextureAtomics | TextureArrays | StorageBufferArrays
        | UniformBufferArrays | UnsizedBindingArrays | ViewIndex | DrawIndex | Barycentrics
        | PerVertex | EarlyDepthTest | Coherent | Volatile | DebugPrintf => Version::V1_0,
    }
}

fn first_use_of_subgroups(module: &Module) -> Option<Span> {
    let has_size = |&it: &Function| {
        module[it].entry_point.as_ref().is_some_and(|it| it.subgroup_size.is_some())
    };
    let sizes = module.entry_points().filter(has_size).map(|entry| module[entry].span);
    let inputs = module
        .entry_points()
        .flat_map(|entry| module.ports(entry))
        .filter(|port| port.io.builtin().is_some_and(BuiltinValue::needs_subgroups));
    let has_calls = module.may_contain(Feature::BuiltinClass(BuiltinClass::Subgroup));
    let is_call = |op| matches!(op, Op::Builtin { function, .. } if function.class() == BuiltinClass::Subgroup);
    let functions = module.functions().filter(|_| has_calls);
    let calls = functions.flat_map(|it| module.descendants_where(module[it].body, is_call));
    calls.map(|call| module.span(call)).chain(inputs.map(|port| port.span)).chain(sizes).next()
}
