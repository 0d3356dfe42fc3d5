//! The cases of `tests/languages` give their results on every target, by each of their routes.

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::{amdgpu, extensions, msl, outputs, spirv, translations};
use crate::cases::{Check, Execution, Routed, Shader};
use crate::harness::vulkan;
use crate::runner::{Case, Results, Runner, Suite, Verdict};
use crate::tools;

macro_rules! on_target {
    ($name:literal, $how:literal, $sample:literal, $run:expr) => {
        Suite {
            name: $name,
            summary: concat!("GLSL, HLSL, Slang and SPIR-V assembly give the right words ", $how),
            quick_sample: $sample,
            run: $run,
        }
    };
}

pub(super) const SPIRV: Suite = on_target!("languages-spirv", "as SPIR-V", 1, |runner| {
    run(runner, &chosen(runner)?, outputs::spirv, spirv::on_lavapipe)
});
pub(super) const WGSL: Suite = on_target!("languages-wgsl", "as WGSL in Dawn", 1, in_dawn);
pub(super) const MSL: Suite = on_target!("languages-msl", "as MSL through clang", 6, |runner| {
    run(runner, &chosen(runner)?, outputs::msl, msl::checked_through_clang)
});
pub(super) const HLSL: Suite = on_target!("languages-hlsl", "as HLSL through Slang", 6, |runner| {
    run(runner, &chosen(runner)?, outputs::hlsl, translations::through_slang)
});
pub(super) const GLSL: Suite = on_target!("languages-glsl", "as GLSL", 6, |runner| {
    run(runner, &chosen(runner)?, outputs::glsl, extensions::as_glsl)
});

pub(super) const AMDGPU: Suite = Suite {
    name: "languages-amdgpu",
    summary: "their arrays keep their strides as AMDGPU's LLVM IR on the CPU",
    quick_sample: 1,
    run: |runner| {
        let mut cases = chosen(runner)?;
        cases.retain(|case| case.id().starts_with(STRIDES));
        run(runner, &cases, |_, _| Ok(Vec::new()), amdgpu::run_on_cpu)
    },
};

/// The cases that every sample has.
const STRIDES: &str = "tests/languages/strides/";

fn chosen(runner: &Runner) -> Result<Vec<&'static Routed>> {
    let is_sampled = |at: usize, case: &Routed| {
        case.id().starts_with(STRIDES) || at.is_multiple_of(runner.sample.max(1) as usize)
    };
    let all = Routed::all()?.iter().enumerate();
    Ok(all
        .filter(|&(at, case)| is_sampled(at, case) && runner.selects(case))
        .map(|it| it.1)
        .collect())
}

type Judge<C> = fn(&Runner, &[C]) -> Result<Results>;

fn run(
    runner: &Runner,
    cases: &[&Routed],
    accept: Judge<Shader>,
    execute: Judge<Execution>,
) -> Result<Results> {
    for program in ["glslangValidator", "spirv-as", "spirv-link", "spirv-opt", "spirv-val"] {
        tools::require(program, &["--version"])?;
    }
    vulkan::require().and(tools::require("slangc", &["-version"]))?;
    let checks: Vec<_> = cases.par_iter().map(|case| case.check()).collect();
    let (mut results, mut shaders, mut executions) = (Vec::new(), Vec::new(), Vec::new());
    for (case, check) in cases.iter().zip(checks) {
        match check {
            Ok(Check::Accept(shader)) => shaders.push(shader.clone()),
            Ok(Check::Run(execution)) => executions.push(Execution::clone(execution)),
            Err(error) => results.push((case.id().into(), Verdict::Fail(format!("{error:#}")))),
        }
    }
    // These cases must be accepted, so a refusal fails whatever its cause.
    results.extend(accept(runner, &shaders)?.into_iter().map(|(id, verdict)| match verdict {
        Verdict::Apart(why) => (id, Verdict::Fail(why)),
        verdict => (id, verdict),
    }));
    results.extend(execute(runner, &executions)?);
    Ok(results)
}

fn in_dawn(runner: &Runner) -> Result<Results> {
    let cases = chosen(runner)?;
    let mut results = run(runner, &cases, outputs::wgsl, translations::in_dawn)?;
    for case in cases.iter().filter(|case| case.wgsl_texts().next().is_some()) {
        if let Some(result) =
            results.iter_mut().find(|it| it.0 == case.id() && it.1 == Verdict::Pass)
        {
            result.1 = has_its_texts(case).into();
        }
    }
    Ok(results)
}

fn has_its_texts(case: &Routed) -> Result<()> {
    let source = match case.check()? {
        Check::Accept(shader) => &shader.wgsl,
        Check::Run(execution) => &execution.wgsl,
    };
    let wgsl = translations::rewritten(source, false)?;
    case.wgsl_texts().try_for_each(|text| {
        ensure!(wgsl.contains(text), "the WGSL lacks `{text}`\n{wgsl}");
        Ok(())
    })
}
