//! What Direct3D 12 asks of a host. Features have the names of `D3D12_FEATURE_DATA_D3D12_OPTIONS`
//! and its kin.

use chiaro_ir::{Access, Module, TexelFormat, TextureClass};
use chiaro_lowering::Requirements;
use chiaro_lowering::requirements::{Kind, Role};

use crate::Output;

pub(crate) fn add(module: &Module, output: &mut Output) {
    let mut all = Requirements::of_lowered(module, &output.lowered);
    for (entry, printed) in all.entry_points.iter_mut().zip(&output.entry_points) {
        entry.name.clone_from(&printed.name);
        for resource in &mut entry.resources {
            resource.claim(output.draw_parameters, Role::DrawParameters);
            if let (Role::Immediates, Some(place)) = (resource.role, output.immediates) {
                resource.kind = Kind::UniformBuffer;
                (resource.space, resource.slot) = (Some(place.group), Some(place.binding));
            }
        }
    }
    let features = [
        (all.entry_points.iter().any(|entry| entry.uses_subgroups), "WaveOps"),
        (output.uses_f16, "Native16BitShaderOpsSupported"),
        (module.globals().any(|global| module[global].ordered), "ROVsSupported"),
        (loads_additional_formats(module), "TypedUAVLoadAdditionalFormats"),
    ];
    all.features.extend(features.into_iter().filter_map(|(is_needed, it)| is_needed.then_some(it)));
    output.requirements = all;
    set_version(output);
}

/// Brings the requirements up to date with the output's shader model.
pub(crate) fn set_version(output: &mut Output) {
    output.requirements.version = Some(output.shader_model.to_string().into());
    for at in 0..output.entry_points.len() {
        output.requirements.entry_points[at].compiler_arguments =
            output.dxc_arguments(&output.entry_points[at]);
    }
}

/// Whether the shader may load from a writable texture whose texel is not one 32-bit number. Not
/// every device can do that.
fn loads_additional_formats(module: &Module) -> bool {
    use TexelFormat::{R32Float, R32Sint, R32Uint};
    let mut textures =
        module.globals().filter_map(|global| module.types.as_texture(module.global_type(global)));
    textures.any(|texture| {
        let TextureClass::Storage { format, access } = texture.class else { return false };
        access == Access::ReadWrite && !matches!(format, R32Float | R32Sint | R32Uint)
    })
}
