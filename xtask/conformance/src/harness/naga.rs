//! naga's validator and SPIR-V writer, set up as wgpu sets them up.

use anyhow::{Context, Result, anyhow};
use naga::back::{TaskDispatchLimits, pipeline_constants, spv};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use super::vulkan::Code;
use crate::cases::Execution;

/// Validates a module, with every capability.
pub fn validate(module: &naga::Module) -> Result<ModuleInfo> {
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(module);
    info.map_err(|error| anyhow::Error::new(error.into_inner()).context("naga's validator"))
}

/// Reads WGSL with naga's own front end, and validates it. A panic counts as a refusal.
pub fn parse(source: &str) -> Result<naga::Module> {
    let read = || {
        let module =
            naga::front::wgsl::parse_str(source).map_err(|it| anyhow!("{}", it.message()))?;
        validate(&module).map(|_| module)
    };
    std::panic::catch_unwind(read).unwrap_or_else(|_| Err(anyhow!("a panic")))
}

/// Writes SPIR-V 1.`minor` for each entry point of a case. naga gives the overrides their values
/// and adds the bounds checks.
pub fn spirv(module: &naga::Module, case: &Execution, minor: u8) -> Result<Vec<Code>> {
    let (info, restrict) = (validate(module)?, BoundsCheckPolicy::Restrict);
    let constants = case.constants.iter().map(|(name, &value)| (name.clone(), value)).collect();
    let arrays = case.scene.arrays.iter().map(|(place, elements)| {
        let (group, binding, length) = (place.group, place.binding, Some(elements.len() as u32));
        let info = spv::BindingInfo {
            descriptor_set: group,
            binding,
            binding_array_size: length,
            external_texture: false,
        };
        (naga::ResourceBinding { group, binding }, info)
    });
    let mut options = spv::Options {
        lang_version: (1, minor),
        fake_missing_bindings: true,
        binding_map: arrays.collect(),
        bounds_check_policies: BoundsCheckPolicies {
            index: restrict,
            buffer: restrict,
            image_load: restrict,
            binding_array: restrict,
        },
        // The least that Vulkan promises.
        task_dispatch_limits: Some(TaskDispatchLimits {
            max_mesh_workgroups_per_dim: 65535,
            max_mesh_workgroups_total: 1 << 22,
        }),
        ..Default::default()
    };
    // The harness turns the viewport over.
    options.flags.remove(spv::WriterFlags::ADJUST_COORDINATE_SPACE);
    let write = |name: &str| {
        let entry = module.entry_points.iter().find(|entry| entry.name == name);
        let shader_stage = entry.with_context(|| format!("naga's module has no `{name}`"))?.stage;
        let chosen = Some((shader_stage, name));
        let (module, info) =
            pipeline_constants::process_overrides(module, &info, chosen, &constants)?;
        let entry = spv::PipelineOptions { shader_stage, entry_point: name.into() };
        Ok((spv::write_vec(&module, &info, &options, Some(&entry))?, name.to_owned()))
    };
    case.entry_points().map(write).collect()
}
