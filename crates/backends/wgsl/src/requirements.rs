//! What WebGPU asks of a host.
//!
//! Features are values of `GPUFeatureName`, and extensions are those that the text enables.

use std::collections::BTreeSet;

use chiaro_ir::{Access, Module, TexelFormat, TextureClass};
use chiaro_lowering::Requirements;

use crate::EntryPoint;

pub(crate) fn of(
    module: &Module,
    printed: &[EntryPoint],
    enables: &BTreeSet<&'static str>,
) -> Requirements {
    let mut all = Requirements::of_unlowered(module);
    for (entry, printed) in all.entry_points.iter_mut().zip(printed) {
        entry.name.clone_from(&printed.name);
    }
    all.extensions.extend(enables);
    all.features.extend(enables.iter().filter_map(|name| feature_of_extension(name)));
    let textures =
        module.globals().filter_map(|global| module.types.as_texture(module.global_type(global)));
    textures.filter_map(|it| feature_of_texture(it.class)).for_each(|it| all.need_feature(it));
    all
}

/// `None` for Chromium's own extensions, for which the standard has no feature.
fn feature_of_extension(name: &str) -> Option<&'static str> {
    Some(match name {
        "f16" => "shader-f16",
        "clip_distances" => "clip-distances",
        "dual_source_blending" => "dual-source-blending",
        "subgroups" => "subgroups",
        "primitive_index" => "primitive-index",
        "subgroup_size_control" => "subgroup-size-control",
        _ => return None,
    })
}

fn feature_of_texture(class: TextureClass) -> Option<&'static str> {
    use TexelFormat::*;
    let TextureClass::Storage { format, access } = class else { return None };
    match format {
        R32Uint | R32Sint | R32Float | R64Uint => None,
        Bgra8Unorm => Some("bgra8unorm-storage"),
        _ if access == Access::ReadWrite => Some("texture-formats-tier2"),
        Rgba8Unorm | Rgba8Snorm | Rgba8Uint | Rgba8Sint | Rgba16Uint | Rgba16Sint | Rgba16Float
        | Rg32Uint | Rg32Sint | Rg32Float | Rgba32Uint | Rgba32Sint | Rgba32Float => None,
        R8Unorm | R8Snorm | R8Uint | R8Sint | R16Unorm | R16Snorm | R16Uint | R16Sint
        | R16Float | Rg8Unorm | Rg8Snorm | Rg8Uint | Rg8Sint | Rg16Unorm | Rg16Snorm | Rg16Uint
        | Rg16Sint | Rg16Float | Rgba16Unorm | Rgba16Snorm | Rgb10a2Unorm | Rgb10a2Uint
        | Rg11b10Ufloat => Some("texture-formats-tier1"),
    }
}
