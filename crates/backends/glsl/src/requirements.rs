//! What OpenGL asks of a host. Features are what it must pass to `glEnable`.

use std::collections::BTreeMap;

use chiaro_c_like::{Occupant, report_slots};
use chiaro_ir::{Binding, BuiltinValue, Module, Stage};
use chiaro_lowering::Requirements;
use chiaro_lowering::requirements::{Kind, Resource, Role};

use crate::printer::block_prefix;
use crate::{Added, CombinedSampler, HostSampler, Options, Output, Version};

const CLIP_DISTANCES: [&str; 8] = [
    "GL_CLIP_DISTANCE0",
    "GL_CLIP_DISTANCE1",
    "GL_CLIP_DISTANCE2",
    "GL_CLIP_DISTANCE3",
    "GL_CLIP_DISTANCE4",
    "GL_CLIP_DISTANCE5",
    "GL_CLIP_DISTANCE6",
    "GL_CLIP_DISTANCE7",
];

pub(crate) fn of(
    module: &Module,
    output: &Output,
    options: &Options,
    added: Added,
    needs_first_vertex: bool,
) -> Requirements {
    let mut all = Requirements::of_lowered(module, &output.lowered);
    all.version = Some(output.version.name().into());
    all.extensions.clone_from(&output.extensions);
    all.features.extend(switches(module, output.version));
    let binds_by_name = output.version == Version::Es300;
    for entry in &mut all.entry_points {
        "main".clone_into(&mut entry.name);
        let writes_position = match entry.stage {
            Stage::Vertex | Stage::Mesh => true,
            Stage::Fragment | Stage::Compute | Stage::Task => false,
        };
        entry.reverse_winding = writes_position && !options.keep_clip_space;
        entry.clip_control = writes_position && options.keep_clip_space;
        entry.first_vertex_convention = needs_first_vertex;
        let is_combined = |it: &mut Resource| matches!(it.kind, Kind::Texture | Kind::Sampler);
        let combined = entry.resources.extract_if(.., is_combined);
        let combined = combined.filter_map(|it| Some((it.place()?, it))).collect();
        for resource in &mut entry.resources {
            resource.claim(added.draw_parameters, Role::DrawParameters);
        }
        let is_table =
            |it: &mut Resource| it.place().is_some() && it.place() == added.sizes.binding;
        let table = entry.resources.extract_if(.., is_table).last();
        report_slots(&mut entry.resources, |occupant| slot_of(occupant, output));
        entry.resources.extend(table.zip(output.buffer_sizes_slot).map(|(table, slot)| {
            let mut sizes = Resource::new(Role::BufferSizes, table.kind);
            (sizes.slot, sizes.min_size) =
                (Some(slot), Some(4 * added.sizes.bindings.len() as u32));
            sizes
        }));
        for buffer in entry.resources.iter_mut().filter(|it| it.kind == Kind::UniformBuffer) {
            // The size of a `std140` block is a multiple of 16.
            buffer.min_size = buffer.min_size.and_then(|size| size.checked_next_multiple_of(16));
            let name = |slot| format!("{}{slot}", block_prefix(output.stage, true).concat());
            buffer.name = buffer.slot.filter(|_| binds_by_name).map(name);
        }
        let units = output.samplers.iter();
        entry.resources.extend(units.flat_map(|it| at_unit(it, &combined, binds_by_name)));
    }
    all.buffer_sizes = added.sizes.bindings;
    all
}

fn slot_of(occupant: Occupant, output: &Output) -> Option<u32> {
    match occupant {
        Occupant::Bound(binding) => {
            let at = output.resources.binary_search_by_key(&binding, |it| it.binding).ok()?;
            Some(output.resources[at].slot)
        }
        Occupant::Immediates => output.immediates_slot,
        Occupant::Added => output.draw_parameters_slot,
        Occupant::Other(_) => output.depth_range_slot,
    }
}

/// The texture and the sampler of one unit, and the uniform that goes with them.
fn at_unit(
    unit: &CombinedSampler,
    declared: &BTreeMap<Binding, Resource>,
    binds_by_name: bool,
) -> impl Iterator<Item = Resource> + use<> {
    let texture = declared.get(&unit.texture).cloned();
    let sampler = match unit.host_sampler {
        Some(HostSampler::Nearest) => Some(Resource::new(Role::NearestSampler, Kind::Sampler)),
        Some(HostSampler::NearestMipmapNearest) => {
            Some(Resource::new(Role::NearestMipmapSampler, Kind::Sampler))
        }
        None => unit.sampler.and_then(|it| declared.get(&it)).cloned(),
    };
    let count = unit.count_uniform.clone().map(|name| {
        let mut count = Resource::new(Role::TextureCount, Kind::Uniform);
        (count.binding, count.name) = (Some(unit.texture), Some(name));
        count
    });
    let (slot, name) = (Some(unit.unit), binds_by_name.then(|| unit.name.clone()));
    let bound = [texture, sampler].into_iter().flatten().map(move |mut resource| {
        (resource.space, resource.slot, resource.name) = (None, slot, name.clone());
        resource
    });
    bound.chain(count)
}

/// What the host must pass to `glEnable`.
fn switches(module: &Module, version: Version) -> impl Iterator<Item = &'static str> {
    let clip_distances = (module.entry_points().flat_map(|entry| module.ports(entry)))
        .find(|port| port.io.builtin() == Some(BuiltinValue::ClipDistances))
        .and_then(|port| module.types.part_count(port.ty));
    let mut textures = module
        .globals()
        .filter_map(|it| module.types.as_texture(module.types.resource(module.global_type(it))));
    // ES and WebGPU always filter across the faces of a cube.
    let has_seams = version == Version::Desktop450 && textures.any(|it| it.dimension.is_cube());
    let enabled = CLIP_DISTANCES.into_iter().take(clip_distances.unwrap_or(0) as usize);
    enabled.chain(has_seams.then_some("GL_TEXTURE_CUBE_MAP_SEAMLESS"))
}
