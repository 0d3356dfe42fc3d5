//! SPIR-V is valid, and computes the right bytes.

use std::process::Command;

use anyhow::{Context, Result};

use crate::cases::{Execution, Shader};
use crate::harness::vulkan;
use crate::runner::{Results, Runner, Suite};
use crate::{compile, tools};

pub(super) const VALID: Suite = Suite {
    name: "spirv-val",
    summary: "spirv-val accepts the SPIR-V of every valid shader",
    quick_sample: 8,
    run: |runner| valid(runner, &Shader::valid(runner)?),
};

pub(super) const LAVAPIPE: Suite = Suite {
    name: "lavapipe",
    summary: "the execution cases, as SPIR-V on lavapipe",
    quick_sample: 16,
    run: |runner| on_lavapipe(runner, &Execution::with_scenes(runner)?),
};

pub(super) fn valid(runner: &Runner, shaders: &[Shader]) -> Result<Results> {
    tools::require("spirv-val", &["--version"])?;
    runner.each(shaders, |shader| {
        let module = compile::parse(&shader.wgsl)?;
        let options = shader.options(&module, None);
        let output = chiaro_spirv_writer::compile(
            module,
            &options,
            &Default::default(),
            &mut compile::pipeline(),
        );
        let output = output.map_err(|error| compile::describe(&error, &shader.wgsl))?;
        validate_from(&shader.wgsl, &output.to_bytes())
    })
}

pub(super) fn on_lavapipe(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    vulkan::require()?;
    runner.each(cases, |case| {
        run(case, false)?;
        let has_other_lowering =
            case.scene.draw.as_ref().is_some_and(|draw| draw.pixel_local.is_some());
        if has_other_lowering { run(case, true).context("with input attachments") } else { Ok(()) }
    })
}

pub(super) fn validate(spirv: &[u8]) -> Result<()> {
    validate_with(&["--target-env", "vulkan1.1"], spirv)
}

/// Like [`validate`], but a shader with rays or meshes may be SPIR-V 1.4, which Vulkan demands for
/// them.
pub(super) fn validate_from(source: &str, spirv: &[u8]) -> Result<()> {
    match ["wgpu_ray_query", "wgpu_mesh_shader"].iter().any(|name| source.contains(name)) {
        true => validate_with(&["--target-env", "vulkan1.1spv1.4"], spirv),
        false => validate(spirv),
    }
}

pub(super) fn validate_with(flags: &[&str], spirv: &[u8]) -> Result<()> {
    tools::succeed(Command::new("spirv-val").args(flags).arg("-"), spirv).map(drop)
}

pub(super) fn run(case: &Execution, framebuffer_fetch: bool) -> Result<()> {
    let own = chiaro_spirv_writer::Options::default().with_framebuffer_fetch(framebuffer_fetch);
    let outputs = case.compile(|module, options, pipeline| {
        chiaro_spirv_writer::compile(module, options, &own, pipeline)
    })?;
    run_outputs(case, outputs)
}

pub(super) fn run_outputs(
    case: &Execution,
    outputs: Vec<chiaro_spirv_writer::Output>,
) -> Result<()> {
    // The SPIR-V is validated first, as a driver may crash on an invalid module or silently accept
    // it.
    outputs.iter().try_for_each(|output| validate_from(&case.wgsl, &output.to_bytes()))?;
    run_validated(case, outputs)
}

pub(super) fn run_validated(
    case: &Execution,
    outputs: Vec<chiaro_spirv_writer::Output>,
) -> Result<()> {
    let last = outputs.last().context("no entry point")?;
    let images = last.lowered.pixel_local.as_ref().filter(|_| last.input_attachments.is_empty());
    let mut case = images.map_or(case.clone(), |pass| case.with_pixel_local_images(pass.group));
    if let Some(draw) = &mut case.scene.draw {
        draw.inputs =
            last.input_attachments.iter().map(|input| (input.binding, input.index)).collect();
    }
    outputs.iter().try_for_each(|output| case.supply(&output.requirements))?;
    let code = outputs
        .into_iter()
        .zip(case.entry_points())
        .map(|(output, name)| (output.words, name.to_owned()));
    case.judge(&vulkan::run(&case, &code.collect::<Vec<_>>())?)
}
