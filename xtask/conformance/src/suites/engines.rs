//! The shaders of real engines, and those of `tests/extensions`, give output that each target's
//! checker accepts. Some of them are also run.

use anyhow::Result;

use super::extensions::{DIRECT3D, METAL, OPENGL, set_refusals_apart};
use super::{bridge, glsl, hlsl, msl, spirv, translations};
use crate::cases::{Execution, Shader};
use crate::compile;
use crate::harness::{naga, vulkan};
use crate::runner::{Results, Runner, Suite, Verdict};

macro_rules! accepted_by {
    ($name:literal, $checker:literal, $sample:literal, $target:expr, $check:expr) => {
        Suite {
            name: $name,
            summary: concat!($checker, " accepts the output for shaders in wgpu's dialect"),
            quick_sample: $sample,
            run: |runner| run(runner, $target, $check),
        }
    };
}

pub(super) const SPIRV: Suite = accepted_by!("engines-spirv", "spirv-val", 1, &[], spirv::valid);
pub(super) const MSL: Suite = accepted_by!("engines-msl", "clang", 4, METAL, msl::valid);
pub(super) const HLSL: Suite =
    accepted_by!("engines-hlsl", "DXC", 4, DIRECT3D, |runner, all| hlsl::run(runner, all, "2021"));
pub(super) const GLSL: Suite =
    accepted_by!("engines-glsl", "glslang", 4, OPENGL, |runner, all| glsl::run(runner, all, None));

pub(super) const WGSL: Suite = accepted_by!("engines-wgsl", "Chiaro itself", 4, &[], read_back);
pub(super) const NAGA_OUT: Suite =
    accepted_by!("engines-naga-out", "naga's validator", 4, &[], |runner, all| runner
        .each(all, bridge::export));
pub(super) const NAGA_IN: Suite =
    accepted_by!("engines-naga-in", "after naga's front end, spirv-val", 4, &[], |runner, all| {
        runner.each(all, bridge::import)
    });

pub(super) const BYTES: Suite = Suite {
    name: "engines-bytes",
    summary: "Vello's pipeline and ggml's operations give the same bytes through Chiaro as through naga",
    quick_sample: 2,
    run: |runner| {
        let Some(corpus) = &runner.corpus else { return Ok(Vec::new()) };
        vulkan::require()?;
        let through_naga = |case: &Execution| bridge::run_module(&naga::parse(&case.wgsl)?, case);
        // A step needs those before it, so a sample is the first few. lavapipe takes minutes to
        // compile the rest.
        let most_steps = if runner.sample > 1 { 6 } else { usize::MAX };
        let cases = Execution::workloads(corpus, most_steps, through_naga)?;
        spirv::on_lavapipe(&Runner { sample: 1, ..runner.clone() }, &cases)
    },
};

/// Writes each shader as WGSL, plain and minified, and reads that back.
fn read_back(runner: &Runner, shaders: &[Shader]) -> Result<Results> {
    runner.each(shaders, |shader| {
        let check =
            |minify| compile::parse(&translations::rewritten(&shader.wgsl, minify)?).map(drop);
        [false, true].into_iter().try_for_each(check)
    })
}

type Check = fn(&Runner, &[Shader]) -> Result<Results>;

fn run(runner: &Runner, target: &[&str], check: Check) -> Result<Results> {
    let mut shaders = Shader::extensions()?;
    shaders.extend(Shader::engines(runner)?);
    let mut results = set_refusals_apart(check(runner, &shaders)?, target);
    // Some files need their project's own changes to the compiler.
    let is_invalid = |shader: &Shader| {
        compile::parse(&shader.wgsl).is_err() && naga::parse(&shader.wgsl).is_err()
    };
    for (id, verdict) in &mut results {
        if matches!(verdict, Verdict::Fail(_))
            && !id.starts_with("tests/")
            && shaders.iter().any(|shader| shader.id == *id && is_invalid(shader))
        {
            *verdict = Verdict::Apart("naga refuses it too".into());
        }
    }
    Ok(results)
}
