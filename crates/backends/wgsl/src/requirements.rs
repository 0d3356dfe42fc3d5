//! What WebGPU or wgpu asks of a host.
//!
//! Features are values of `GPUFeatureName`, and extensions are those that the text enables.

use std::collections::BTreeSet;

use chiaro_ir::{Access, Extension, Module, Span, TexelFormat, TextureClass};
use chiaro_lowering::Requirements;

use crate::{EntryPoint, extensions};

pub(crate) fn of(
    module: &Module,
    printed: &[EntryPoint],
    enables: &BTreeSet<&'static str>,
    used: &[(Extension, Span)],
) -> Requirements {
    let mut all = Requirements::of_unlowered(module);
    for (entry, printed) in all.entry_points.iter_mut().zip(printed) {
        entry.name.clone_from(&printed.name);
    }
    all.extensions.extend(enables);
    all.features.extend(enables.iter().filter_map(|name| extensions::standard_feature(name)));
    let features = used.iter().flat_map(|&(extension, _)| extensions::wgpu_features(extension));
    features.for_each(|it| all.need_feature(it));
    let resources =
        module.globals().map(|global| module.types.resource(module.global_type(global)));
    let textures = resources.filter_map(|ty| module.types.as_texture(ty));
    textures.filter_map(|it| feature_of_texture(it.class)).for_each(|it| all.need_feature(it));
    all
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
