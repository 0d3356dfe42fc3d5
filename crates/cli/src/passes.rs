//! The passes that the command line can run, and `chiaro passes`, which lists them.

use std::collections::BTreeSet;

use chiaro::Diagnostic;
use chiaro::ir::Module;
use chiaro::transform::{Info, Pipeline, Transform as _};

use crate::console::{Console, Outcome};
use crate::files;

macro_rules! passes {
    ($($field:ident: $pass:ty,)*) => {
        /// The `passes` table of the options file.
        #[derive(Default, serde::Deserialize)]
        #[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
        pub(crate) struct PassOptions {
            $(pub(crate) $field: $pass,)*
        }

        const PASSES: &[(Info, Run)] = &[$(
            (<$pass>::INFO, |options, module, pipeline| {
                pipeline.run(&options.$field, module).map(drop)
            }),
        )*];
    };
}

/// Runs one pass with its options.
pub(crate) type Run = fn(&PassOptions, &mut Module, &mut Pipeline) -> Result<(), Diagnostic>;

passes! {
    amdgpu_expand: chiaro_amdgpu_expand::AmdgpuExpand,
    atomic_vec2u: chiaro_atomic_vec2u::AtomicVec2u,
    bgra8unorm: chiaro_bgra8unorm::Bgra8Unorm,
    buffer_sizes: chiaro_buffer_sizes::BufferSizes,
    buffer_view: chiaro_buffer_view::BufferView,
    compare_gather: chiaro_compare_gather::CompareGather,
    dead_code: chiaro_dead_code::DeadCode,
    demote: chiaro_demote::Demote,
    depth_clamp: chiaro_depth_clamp::DepthClamp,
    draw_parameters: chiaro_draw_parameters::DrawParameters,
    dynamic_stores: chiaro_dynamic_stores::DynamicStores,
    entry_points: chiaro_entry_points::EntryPoints,
    flatten_chains: chiaro_flatten_chains::FlattenChains,
    float_functions: chiaro_float_functions::FloatFunctions,
    immediate_arrays: chiaro_immediate_arrays::ImmediateArrays,
    late_overrides: chiaro_late_overrides::LateOverrides,
    localize_privates: chiaro_localize_privates::LocalizePrivates,
    loop_exits: chiaro_loop_exits::LoopExits,
    loop_guard: chiaro_loop_guard::LoopGuard,
    matrix_arguments: chiaro_matrix_arguments::MatrixArguments,
    mesh_outputs: chiaro_mesh_outputs::MeshOutputs,
    multiplanar_external_texture: chiaro_multiplanar_external_texture::MultiplanarExternalTexture,
    naga_overrides: chiaro_naga_overrides::NagaOverrides,
    naga_static_use: chiaro_naga_static_use::NagaStaticUse,
    non_uniform_indices: chiaro_non_uniform_indices::NonUniformIndices,
    overrides: chiaro_overrides::Overrides,
    packed_vec3: chiaro_packed_vec3::PackedVec3,
    pad_array_elements: chiaro_pad_array_elements::PadArrayElements,
    pixel_center: chiaro_pixel_center::PixelCenter,
    pixel_local: chiaro_pixel_local::PixelLocal,
    polyfill: chiaro_polyfill::Polyfill,
    preserve_padding: chiaro_preserve_padding::PreservePadding,
    ray_intersections: chiaro_ray_intersections::RayIntersections,
    ray_query_guard: chiaro_ray_query_guard::RayQueryGuard,
    remap_bindings: chiaro_remap_bindings::RemapBindings,
    robustness: chiaro_robustness::Robustness,
    sample_mask: chiaro_sample_mask::SampleMask,
    shader_io: chiaro_shader_io::ShaderIo,
    size_binding_arrays: chiaro_size_binding_arrays::SizeBindingArrays,
    specialize_pointers: chiaro_specialize_pointers::SpecializePointers,
    spill_values: chiaro_spill_values::SpillValues,
    split_access: chiaro_split_access::SplitAccess,
    std140: chiaro_std140::Std140,
    subgroup_extremes: chiaro_subgroup_extremes::SubgroupExtremes,
    subgroup_ids: chiaro_subgroup_ids::SubgroupIds,
    switches: chiaro_switches::Switches,
    tidy: chiaro_tidy::Tidy,
    unalias_pointers: chiaro_unalias_pointers::UnaliasPointers,
    uniform_components: chiaro_uniform_components::UniformComponents,
    uniform_loads: chiaro_uniform_loads::UniformLoads,
    unsigned_operators: chiaro_unsigned_operators::UnsignedOperators,
    vertex_pulling: chiaro_vertex_pulling::VertexPulling,
    workgroup_arrays: chiaro_workgroup_arrays::WorkgroupArrays,
    workgroup_memory: chiaro_workgroup_memory::WorkgroupMemory,
    wrap_inner_arrays: chiaro_wrap_inner_arrays::WrapInnerArrays,
    zero_workgroup: chiaro_zero_workgroup::ZeroWorkgroup,
}

pub(crate) fn list(console: &Console) -> Outcome {
    let line = |(info, _): &(Info, Run)| {
        let needs: Vec<&str> = info.needs.iter().map(|property| property.pass()).collect();
        let spoiled: BTreeSet<&str> = info.cannot_follow.iter().map(|mark| mark.pass()).collect();
        let rules = [("after", needs), ("not after", Vec::from_iter(spoiled))];
        let rules = rules.iter().filter(|(_, passes)| !passes.is_empty());
        let after: String =
            rules.map(|(rule, passes)| format!(" ({rule} {})", passes.join(", "))).collect();
        format!("{:<30}{}{after}\n", info.name, info.summary)
    };
    files::write(None, PASSES.iter().map(line).collect::<String>().as_bytes(), console)
}

/// The pass with this name.
pub(crate) fn find(name: &str) -> Result<Run, Diagnostic> {
    let names = PASSES.iter().map(|(info, _)| info.name);
    let pass = PASSES.iter().find(|(info, _)| info.name == name).map(|&(_, run)| run);
    pass.ok_or_else(|| {
        Diagnostic::error(format!("there is no pass `{name}`")).with_nearest(name, names)
    })
}
