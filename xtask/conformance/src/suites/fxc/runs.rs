//! The HLSL for FXC runs through Slang, since no Direct3D driver is at hand.

use anyhow::{Context, Result, ensure};
use chiaro_hlsl_writer::{Output, Version};
use chiaro_ir::Binding;
use chiaro_lowering::requirements::{Kind, Resource, Role};

use super::{MODEL_5_0, MODEL_5_1, random_programs, refusal};
use crate::cases::Execution;
use crate::harness::{slang, vulkan};
use crate::runner::{Results, Runner, Suite, Verdict};
use crate::suites::translations;

pub(in crate::suites) const RUN_5_1: Suite = Suite {
    name: "fxc-run-5.1",
    summary: "the execution cases and wgpu's extensions, as shader model 5.1 through Slang",
    quick_sample: 256,
    run: |runner| run(runner, &with_extensions(runner)?, MODEL_5_1),
};

pub(in crate::suites) const RUN_5_0: Suite = Suite {
    name: "fxc-run-5.0",
    summary: "the same as shader model 5.0, with each resource at the register that is reported",
    quick_sample: 256,
    run: |runner| run(runner, &with_extensions(runner)?, MODEL_5_0),
};

pub(in crate::suites) const RUN_RANDOM: Suite = Suite {
    name: "fxc-run-random",
    summary: "250 random programs give the interpreter's bytes as shader model 5.1 through Slang",
    quick_sample: 20,
    run: |runner| {
        let cases = random_programs(runner)?;
        run(runner, &Vec::from_iter(cases.iter().map(Execution::with_hidden_selectors)), MODEL_5_1)
    },
};

fn with_extensions(runner: &Runner) -> Result<Vec<Execution>> {
    Ok([Execution::with_scenes(runner)?, Execution::extensions()?].concat())
}

fn run(runner: &Runner, cases: &[Execution], model: Version) -> Result<Results> {
    slang::require().and(vulkan::require())?;
    runner.each(cases, |case| match compile_case(case, model) {
        Ok(outputs) => run_outputs(case, outputs),
        Err(error) => Ok(refusal(&error)),
    })
}

pub(in crate::suites) fn compile_case(case: &Execution, model: Version) -> Result<Vec<Output>> {
    translations::as_hlsl_with(case, translations::hlsl_options().with_shader_model(Some(model)))
}

pub(in crate::suites) fn run_outputs(
    case: &Execution,
    mut outputs: Vec<Output>,
) -> Result<Verdict> {
    let mut flat = outputs.iter_mut().filter(|output| output.shader_model == MODEL_5_0);
    flat.try_for_each(spread_over_spaces)?;
    translations::run_hlsl(case, &outputs)
}

/// Vulkan has one numbering for all classes of registers. So this moves each register of the text to
/// the binding of the resource that is reported for it. A wrong report binds the wrong resource.
fn spread_over_spaces(output: &mut Output) -> Result<()> {
    let pixel_local_group = output.lowered.pixel_local.as_ref().map(|pass| pass.group);
    let planes = &output.lowered.external_textures;
    let added = translations::hlsl_options();
    let place = |resource: &Resource| {
        let planes = planes.iter().find(|it| Some(it.texture) == resource.binding);
        match resource.role {
            Role::DrawParameters | Role::MultiDrawParameters => added.draw_parameters,
            Role::Immediates => added.immediates,
            Role::ExternalPlane => Some(planes?.plane_1),
            Role::ExternalParams => Some(planes?.params),
            Role::PixelLocal => Some(Binding::new(pixel_local_group?, resource.attachment?)),
            _ => resource.binding,
        }
    };
    for resource in output.requirements.entry_points.iter_mut().flat_map(|it| &mut it.resources) {
        ensure!(resource.space.is_none(), "a space is reported");
        let (letter, slot) = (letter(resource.kind), resource.slot.context("no register")?);
        let Binding { group, binding, .. } = place(resource).context("an unknown resource")?;
        let spread = format!("register({letter}{binding}, space{group})");
        output.text = output.text.replace(&format!("register({letter}{slot})"), &spread);
        (resource.space, resource.slot) = (Some(group), Some(binding));
    }
    let unreported = |line: &&str| line.contains(": register(") && !line.contains(", space");
    output.text.lines().find(unreported).map_or(Ok(()), |it| anyhow::bail!("unreported: {it}"))
}

fn letter(kind: Kind) -> char {
    match kind {
        Kind::UniformBuffer => 'b',
        Kind::StorageBuffer | Kind::StorageTexture => 'u',
        Kind::Sampler => 's',
        _ => 't',
    }
}
