//! Runs a case in Chiaro's own interpreter.

use std::collections::BTreeMap;

use anyhow::Result;
use chiaro_interpreter::{AddressMode, Filter, Options, Program, Resources, Sampler};
use chiaro_ir::{Binding, Module};

use super::vulkan::SUBGROUP_SIZE;
use crate::cases::{Execution, Memory};
use crate::compile::describe;

/// Converts a case's buffers, immediates, textures and samplers to the interpreter's form.
pub fn resources(case: &Execution) -> Resources {
    let (mut resources, scene) = (Resources::default(), &case.scene);
    resources.buffers = case.memory();
    resources.immediate = scene.immediate.clone();
    resources.textures =
        scene.textures.iter().map(|texture| (texture.place, texture.image.clone())).collect();
    for sampler in &scene.samplers {
        let filter = if sampler.is_linear { Filter::Linear } else { Filter::Nearest };
        let address = if sampler.repeats { AddressMode::Repeat } else { AddressMode::ClampToEdge };
        resources.samplers.insert(sampler.place, Sampler::new(filter, address));
    }
    for (&place, elements) in &scene.arrays {
        resources.buffer_arrays.insert(place, take(&mut resources.buffers, elements));
        resources.texture_arrays.insert(place, take(&mut resources.textures, elements));
        resources.sampler_arrays.insert(place, take(&mut resources.samplers, elements));
    }
    resources
}

/// Takes the resources at these places out of the map.
fn take<T>(all: &mut BTreeMap<Binding, T>, places: &[Binding]) -> Vec<T> {
    places.iter().filter_map(|place| all.remove(place)).collect()
}

/// Dispatches a compute shader.
pub fn run(
    case: &Execution,
    module: &Module,
    entry_point: Option<&str>,
    options: Options,
) -> Result<Memory> {
    let mut resources = resources(case);
    // Transforms may round a uniform up to whole 16-byte registers, as the targets do.
    let uniforms = || case.buffers.iter().filter(|buffer| buffer.space == "uniform");
    let round_up = |bytes: &mut Vec<u8>| bytes.resize(bytes.len().next_multiple_of(16), 0xee);
    round_up(&mut resources.immediate);
    for buffer in uniforms() {
        resources.buffers.entry(buffer.place()).and_modify(round_up);
    }
    Program::new(module, entry_point, &options.with_subgroup_size(SUBGROUP_SIZE))
        .and_then(|program| program.dispatch(&mut resources, case.workgroups))
        .map_err(|error| describe(&error, &case.wgsl))?;
    for buffer in uniforms() {
        resources
            .buffers
            .entry(buffer.place())
            .and_modify(|bytes| bytes.truncate(buffer.before.len()));
    }
    for (place, elements) in &case.scene.arrays {
        let buffers = resources.buffer_arrays.remove(place).into_iter().flatten();
        resources.buffers.extend(elements.iter().copied().zip(buffers));
        let images = resources.texture_arrays.remove(place).into_iter().flatten();
        resources.textures.extend(elements.iter().copied().zip(images));
    }
    let textures = resources
        .textures
        .into_iter()
        .map(|(place, mut image)| (place, image.levels.swap_remove(0)));
    Ok(resources.buffers.into_iter().chain(textures).collect())
}
