//! What Vulkan asks of a host for a module. The names are those of "Vulkan Environment for SPIR-V".

use chiaro_ir::{BuiltinValue, Module, Scalar, Stage};
use chiaro_lowering::requirements::{EntryPoint, Kind, subgroup_calls};
use chiaro_lowering::{Lowered, Requirements};
use chiaro_std140::Std140;
use chiaro_transform::Transform;
use spirv::{Capability, Op};

use crate::Options;

const HEADER_WORDS: usize = 5;

/// Each feature that Vulkan 1.1 lacks, with the extension that has it.
const EXTENSIONS: [(&str, &str); 6] = [
    ("shaderFloat16", "VK_KHR_shader_float16_int8"),
    ("shaderSubgroupExtendedTypes", "VK_KHR_shader_subgroup_extended_types"),
    ("subgroupSizeControl", "VK_EXT_subgroup_size_control"),
    ("uniformBufferStandardLayout", "VK_KHR_uniform_buffer_standard_layout"),
    ("fragmentShaderPixelInterlock", "VK_EXT_fragment_shader_interlock"),
    ("rasterizationOrderColorAttachmentAccess", "VK_EXT_rasterization_order_attachment_access"),
];

pub(crate) fn of(
    module: &Module,
    lowered: &Lowered,
    options: &Options,
    words: &[u32],
) -> Requirements {
    let mut all = Requirements::of_lowered(module, lowered);
    all.version = Some("1.3".into());
    capabilities(words).filter_map(feature).for_each(|feature| all.need_feature(feature));
    let is_extended = |scalar: Scalar| scalar.size() != 4;
    if subgroup_calls(module).any(|(_, ty)| ty.scalar().is_some_and(is_extended)) {
        all.need_feature("shaderSubgroupExtendedTypes");
    }
    if options.uniform_buffer_standard_layout && Std140::default().is_needed(module) {
        all.need_feature("uniformBufferStandardLayout");
    }
    if module.globals().any(|it| module[it].io.is_some_and(|io| io.blend_src.is_some())) {
        all.need_feature("dualSrcBlend");
    }
    let mut entry_points = std::mem::take(&mut all.entry_points);
    for entry in &mut entry_points {
        entry.flip_viewport = BuiltinValue::Position.is_output_of(entry.stage);
        features_of_stage(entry).for_each(|feature| all.need_feature(feature));
    }
    all.entry_points = entry_points;
    let needed = EXTENSIONS.iter().filter(|(feature, _)| all.features.contains(feature));
    all.extensions = needed.map(|&(_, extension)| extension).collect();
    all
}

/// The capabilities that a module declares. They follow its header, in two words each.
fn capabilities(words: &[u32]) -> impl Iterator<Item = Capability> {
    let instructions = words[HEADER_WORDS..].chunks_exact(2);
    let declared = instructions.take_while(|words| words[0] & 0xffff == Op::Capability as u32);
    declared.filter_map(|words| Capability::from_u32(words[1]))
}

/// The Vulkan feature that a capability needs. `None` if every device has the capability.
#[expect(clippy::wildcard_enum_match_arm, reason = "the printer declares few of them")]
fn feature(capability: Capability) -> Option<&'static str> {
    use Capability::*;
    Some(match capability {
        Geometry => "geometryShader",
        ClipDistance => "shaderClipDistance",
        SampleRateShading => "sampleRateShading",
        SampledCubeArray => "imageCubeArray",
        Float16 => "shaderFloat16",
        StorageBuffer16BitAccess => "storageBuffer16BitAccess",
        UniformAndStorageBuffer16BitAccess => "uniformAndStorageBuffer16BitAccess",
        StoragePushConstant16 => "storagePushConstant16",
        StorageInputOutput16 => "storageInputOutput16",
        GroupNonUniform => "subgroupSupportedOperations.basic",
        GroupNonUniformVote => "subgroupSupportedOperations.vote",
        GroupNonUniformArithmetic => "subgroupSupportedOperations.arithmetic",
        GroupNonUniformBallot => "subgroupSupportedOperations.ballot",
        GroupNonUniformShuffle => "subgroupSupportedOperations.shuffle",
        GroupNonUniformShuffleRelative => "subgroupSupportedOperations.shuffleRelative",
        GroupNonUniformQuad => "subgroupSupportedOperations.quad",
        FragmentShaderPixelInterlockEXT => "fragmentShaderPixelInterlock",
        _ => return None,
    })
}

/// The features that no capability stands for.
fn features_of_stage(entry: &EntryPoint) -> impl Iterator<Item = &'static str> + use<> {
    let writes = entry.has_any(&[Kind::StorageBuffer, Kind::StorageTexture]);
    let (for_writes, for_subgroups) = match entry.stage {
        Stage::Vertex => (Some("vertexPipelineStoresAndAtomics"), None),
        Stage::Fragment => {
            (Some("fragmentStoresAndAtomics"), Some("subgroupSupportedStages.fragment"))
        }
        Stage::Compute | Stage::Task | Stage::Mesh => (None, None),
    };
    let of_stage = [for_writes.filter(|_| writes), for_subgroups.filter(|_| entry.uses_subgroups)];
    let features = [
        (entry.subgroup_size.is_some(), "subgroupSizeControl"),
        (entry.subgroup_size.is_some(), "computeFullSubgroups"),
        (entry.has_any(&[Kind::InputAttachment]), "rasterizationOrderColorAttachmentAccess"),
    ];
    let others = features.map(|(is_needed, feature)| is_needed.then_some(feature));
    of_stage.into_iter().chain(others).flatten()
}
