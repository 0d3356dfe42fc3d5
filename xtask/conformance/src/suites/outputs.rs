//! Gives each target's checker the output for shaders in SPIR-V and GLSL. A refusal that names its
//! cause counts apart. Invalid output fails, and so does a refusal that reports a fault of Chiaro's.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result, anyhow};
use chiaro::{Options, Output, Target};

use super::{glsl, hlsl, msl, spirv};
use crate::cases::Shader;
use crate::harness::clang::{self, Checker};
use crate::harness::dawn;
use crate::harness::dxc::Dxc;
use crate::readers::Refusal;
use crate::runner::{Results, Runner, Verdict};
use crate::{compile, tools};

pub(super) fn spirv(runner: &Runner, shaders: &[Shader]) -> Result<Results> {
    tools::require("spirv-val", &["--version"])?;
    check(runner, shaders, Target::Spirv, 1, |outputs| {
        let validate = |output: &&Output| -> Result<()> {
            let Output::Spirv(output) = output else { unreachable!("the target is SPIR-V") };
            // Rays and meshes need SPIR-V 1.4.
            let is_newer = output.words[1] > 0x1_0300;
            let vulkan = if is_newer { "vulkan1.1spv1.4" } else { "vulkan1.1" };
            spirv::validate_with(&["--target-env", vulkan], &output.to_bytes())
        };
        Ok(outputs.iter().map(validate).map(Verdict::from).collect())
    })
}

pub(super) fn wgsl(runner: &Runner, shaders: &[Shader]) -> Result<Results> {
    dawn::require()?;
    check(runner, shaders, Target::Wgsl, 300, |outputs| {
        let texts = texts(outputs)?;
        let verdict = |(answer, text): (Result<(), String>, &str)| match answer {
            Ok(()) => Verdict::Pass,
            Err(why) => Verdict::Fail(format!("Dawn refuses: {why}\n{text}")),
        };
        Ok(dawn::check(&texts)?.into_iter().zip(texts).map(verdict).collect())
    })
}

pub(super) fn msl(runner: &Runner, shaders: &[Shader]) -> Result<Results> {
    let (checker, known) = (Checker::new()?, msl::known_words(runner)?);
    check(runner, shaders, Target::Msl, 100, |outputs| {
        let verdict = |text: &&str| match &known {
            Some(known) => msl::check_words(&clang::without_strings(text), known).into(),
            None => Verdict::Pass,
        };
        Ok(msl::bisect(&texts(outputs)?, &|texts| {
            checker.check(texts)?;
            Ok(texts.iter().map(verdict).collect())
        }))
    })
}

pub(super) fn hlsl(runner: &Runner, shaders: &[Shader]) -> Result<Results> {
    let dxc = Dxc::new()?;
    check(runner, shaders, Target::Hlsl, 250, |outputs| {
        let jobs = outputs.iter().map(|output| match output {
            Output::Hlsl(output) => hlsl::jobs(output, "2021").collect::<Vec<_>>(),
            _ => unreachable!("the target is HLSL"),
        });
        let (counts, jobs): (Vec<_>, Vec<_>) = jobs.map(|jobs| (jobs.len(), jobs)).unzip();
        let jobs: Vec<_> = jobs.into_iter().flatten().collect();
        let mut refusals = dxc.refusals(&jobs)?.into_iter();
        let verdict = |count| match refusals.by_ref().take(count).flatten().last() {
            Some(refusal) => Verdict::Fail(refusal),
            None if count == 0 => Verdict::Fail("the HLSL has no entry point".into()),
            None => Verdict::Pass,
        };
        Ok(counts.into_iter().map(verdict).collect())
    })
}

pub(super) fn glsl(runner: &Runner, shaders: &[Shader]) -> Result<Results> {
    tools::require("glslangValidator", &["--version"])?;
    check(runner, shaders, Target::Glsl, 200, |outputs| {
        let outputs = outputs.iter().map(|output| match output {
            Output::Glsl(output) => output.clone(),
            _ => unreachable!("the target is GLSL"),
        });
        let outputs: Vec<_> = outputs.collect();
        let verdict = |(refusal, output): (Option<_>, &chiaro_glsl_writer::Output)| match refusal {
            Some(refusal) => Verdict::Fail(format!("{refusal}\n{}", output.text)),
            None => Verdict::Pass,
        };
        Ok(glsl::refusals(&outputs)?.into_iter().zip(&outputs).map(verdict).collect())
    })
}

fn texts<'o>(outputs: &[&'o Output]) -> Result<Vec<&'o str>> {
    outputs.iter().map(|output| output.text().context("the output is no text")).collect()
}

/// Compiles the shaders in batches of `size`. `judge` gives a verdict on each output of a batch,
/// and a shader gets the worst verdict among its outputs and its refusals.
fn check(
    runner: &Runner,
    shaders: &[Shader],
    target: Target,
    size: usize,
    judge: impl Fn(&[&Output]) -> Result<Vec<Verdict>> + Sync,
) -> Result<Results> {
    runner.batches(shaders, size, |batch| {
        // A panic must fail its own shader, and not the whole batch.
        let guarded = |shader| {
            catch_unwind(AssertUnwindSafe(|| outputs(shader, target)))
                .unwrap_or_else(|_| vec![Err(anyhow!("a panic"))])
        };
        let all: Vec<_> = batch.iter().map(|&shader| guarded(shader)).collect();
        let written: Vec<_> = all.iter().flatten().flatten().collect();
        let mut verdicts = if written.is_empty() { vec![] } else { judge(&written)? }.into_iter();
        let mut verdict = |output: &Result<Output>| match output {
            Ok(_) => verdicts.next().unwrap_or(Verdict::Fail("the checker said nothing".into())),
            Err(error) => of_error(error),
        };
        Ok(all.iter().map(|outputs| worst(outputs.iter().map(&mut verdict))).collect())
    })
}

/// Compiles each entry point alone, and also all of them together if the target can take several.
fn outputs(shader: &Shader, target: Target) -> Vec<Result<Output>> {
    let read = compile::parse(&shader.wgsl).and_then(|it| Ok(chiaro::Shader::from_module(it)?));
    let shader = match read {
        Ok(shader) => shader,
        Err(error) => return vec![Err(error)],
    };
    let module = shader.module();
    let names = module.entry_points().map(|entry| Some(module.function_name(entry).to_owned()));
    let mut choices: Vec<_> = names.collect();
    if choices.len() > 1 && target != Target::Glsl {
        choices.push(None);
    }
    let compile = |entry_point| {
        let mut options = Options::default();
        options.shared.entry_point = entry_point;
        options.glsl = compile::glsl_options();
        let output = shader.compile_with(target, &options, &mut compile::pipeline());
        Ok(output.map_err(|error| Refusal(compile::first_error(error.diagnostics()).clone()))?)
    };
    choices.into_iter().map(compile).collect()
}

fn of_error(error: &anyhow::Error) -> Verdict {
    match error.downcast_ref::<Refusal>() {
        Some(refusal) if !refusal.is_internal() => Verdict::Apart(refusal.to_string()),
        _ => Verdict::Fail(format!("{error:#}")),
    }
}

fn worst(verdicts: impl Iterator<Item = Verdict>) -> Verdict {
    let rank = |verdict: &Verdict| match verdict {
        Verdict::Pass => 0,
        Verdict::Apart(_) => 1,
        Verdict::Fail(_) => 2,
    };
    verdicts.max_by_key(rank).unwrap_or(Verdict::Fail("the module has no entry point".into()))
}

#[test]
fn only_a_refusal_that_names_a_cause_is_apart() {
    let refusal = |text| of_error(&Refusal(chiaro_diagnostic::Diagnostic::error(text)).into());
    assert_eq!(refusal("no sparse textures"), Verdict::Apart("no sparse textures".into()));
    assert_eq!(refusal("invalid IR: no type"), Verdict::Fail("invalid IR: no type".into()));
    assert_eq!(of_error(&anyhow!("a panic")), Verdict::Fail("a panic".into()));
}
