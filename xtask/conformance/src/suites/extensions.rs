//! The cases of `tests/extensions` give their results on every target that can say and run them.

use anyhow::{Context, Result};
use chiaro_glsl_writer::Version;
use chiaro_ir::Extension;

use super::{bridge, interpreter, msl, spirv, translations};
use crate::cases::Execution;
use crate::compile;
use crate::harness::{gl, glslang, naga, vulkan};
use crate::runner::{Results, Runner, Suite, Verdict};

macro_rules! on_target {
    ($name:literal, $how:literal, $target:expr, $run:expr) => {
        Suite {
            name: $name,
            summary: concat!("wgpu's extensions give the specified results ", $how),
            quick_sample: 1,
            run: |runner| run(runner, $target, $run),
        }
    };
}

pub(super) const INTERPRETER: Suite =
    on_target!("extensions-interpreter", "in the interpreter", &["interpreter"], interpret);
pub(super) const SPIRV: Suite =
    on_target!("extensions-spirv", "as SPIR-V on lavapipe", &[], spirv::on_lavapipe);
pub(super) const LAYER: Suite =
    on_target!("extensions-layer", "under Vulkan's validation layer", &[], with_layer);
pub(super) const MSL: Suite =
    on_target!("extensions-msl", "as MSL through clang", METAL, msl::through_clang);
pub(super) const HLSL: Suite =
    on_target!("extensions-hlsl", "as HLSL through Slang", DIRECT3D, translations::through_slang);
pub(super) const GLSL: Suite =
    on_target!("extensions-glsl", "as GLSL on llvmpipe, or else through glslang", OPENGL, as_glsl);
pub(super) const WGSL: Suite =
    on_target!("extensions-wgsl", "as WGSL that Chiaro reads back", &[], read_back);
pub(super) const NAGA_OUT: Suite =
    on_target!("extensions-naga-out", "as naga's SPIR-V of our export", &["naga has no"], export);
pub(super) const NAGA_IN: Suite =
    on_target!("extensions-naga-in", "as our SPIR-V of naga's module", &[], import);
pub(super) const NAGA_ALONE: Suite =
    on_target!("extensions-naga-alone", "in naga alone, as a second opinion", &[], naga_alone);

/// The words by which the refusals of a back end name its target.
pub(super) const METAL: &[&str] = &["MSL", "Metal"];
pub(super) const DIRECT3D: &[&str] = &["HLSL", "Direct3D"];
pub(super) const OPENGL: &[&str] = &["GLSL", "OpenGL"];

type Check = fn(&Runner, &[Execution]) -> Result<Results>;

fn run(runner: &Runner, target: &[&str], check: Check) -> Result<Results> {
    Ok(set_refusals_apart(check(runner, &Execution::extensions()?)?, target))
}

/// Counts a failure apart if it is Chiaro's refusal, at a place in the shader, that names the
/// target.
pub(super) fn set_refusals_apart(results: Results, target: &[&str]) -> Results {
    results.into_iter().map(|(id, verdict)| (id, refusal_apart(verdict, target))).collect()
}

/// The same for one verdict, before the runner puts the name of its test in front of it.
pub(super) fn refusal_apart(verdict: impl Into<Verdict>, target: &[&str]) -> Verdict {
    let verdict = verdict.into();
    if let Verdict::Fail(why) = &verdict
        && let Some(message) = compile::placed_message(why)
        && target.iter().any(|name| message.contains(name))
    {
        return Verdict::Apart(message.into());
    }
    verdict
}

/// Runs each case as it is parsed, and each dispatch again in strict mode after the transforms for
/// SPIR-V.
fn interpret(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    runner.each(cases, |case| {
        if case.needs_spirv_1_4() {
            return Ok(Verdict::Apart("the interpreter has no rays and no meshes".into()));
        }
        match interpreter::parsed(case)? {
            Verdict::Pass if case.scene.draw.is_none() => {
                let lowered = interpreter::strictly(case, interpreter::LOWER_FOR_SPIRV);
                lowered.context("after the transforms for SPIR-V").map(|()| Verdict::Pass)
            }
            verdict => Ok(verdict),
        }
    })
}

fn with_layer(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    vulkan::require_layer()?;
    runner.each(cases, |case| -> Result<Verdict> {
        let used = compile::parse(&case.wgsl)?.extensions();
        if used.iter().any(|it| it.0 == Extension::VertexSubgroups) {
            return Ok(Verdict::Apart(
                "lavapipe runs subgroups in vertex shaders, but does not promise to".into(),
            ));
        }
        let mut case = case.clone();
        case.scene.has_layer = true;
        Ok(spirv::run(&case, false).into())
    })
}

pub(super) fn as_glsl(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    gl::Context::new(Version::Desktop450)?;
    runner.each(cases, |case| {
        let outputs = translations::as_glsl(case)?;
        match translations::run_glsl(case, &outputs)? {
            Verdict::Apart(_) if glslang::can_run(case, &outputs) => {
                let options = compile::glsl_options().with_keep_clip_space(true);
                let outputs = case.compile(|module, shared, pipeline| {
                    chiaro_glsl_writer::compile(module, shared, &options, pipeline)
                })?;
                case.judge(&glslang::run(case, &outputs)?).map(|()| Verdict::Pass)
            }
            verdict => Ok(verdict),
        }
    })
}

/// Writes each case as WGSL, plain and minified, and runs that as SPIR-V.
fn read_back(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    vulkan::require()?;
    runner.each(cases, |case| {
        [false, true].into_iter().try_for_each(|minify| {
            let wgsl = translations::rewritten(&case.wgsl, minify)?;
            spirv::run(&Execution { wgsl, ..case.clone() }, false)
        })
    })
}

fn export(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    vulkan::require()?;
    runner.each(cases, |case| unsafe_with_naga(case).unwrap_or_else(|| bridge::run(case).into()))
}

fn import(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    with_naga(runner, cases, |case, theirs| {
        let module = chiaro_naga::naga31::import(theirs);
        let module = module.map_err(|error| compile::describe(&error, &case.wgsl))?;
        let outputs = case.compile_module(&module, |module, options, pipeline| {
            chiaro_spirv_writer::compile(module, options, &Default::default(), pipeline)
        })?;
        Ok(spirv::run_outputs(case, outputs).into())
    })
}

fn naga_alone(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    with_naga(runner, cases, |case, theirs| match unsafe_with_naga(case) {
        Some(verdict) => Ok(verdict),
        None => Ok(case.judge(&bridge::run_module(theirs, case)?).into()),
    })
}

/// Sets a case apart if it says that naga's SPIR-V of it may crash the driver.
fn unsafe_with_naga(case: &Execution) -> Option<Verdict> {
    let why = case.wgsl.lines().find_map(|line| line.strip_prefix("// unsafe with naga: "))?;
    Some(Verdict::Apart(format!("naga's SPIR-V is unsafe to run: {why}")))
}

/// Checks each case with the module that naga's own front end makes of it.
fn with_naga(
    runner: &Runner,
    cases: &[Execution],
    check: fn(&Execution, &::naga::Module) -> Result<Verdict>,
) -> Result<Results> {
    vulkan::require()?;
    runner.each(cases, |case| match naga::parse(&case.wgsl) {
        Ok(theirs) => check(case, &theirs).into(),
        Err(why) => Verdict::Apart(format!("naga refuses it: {}", why.root_cause())),
    })
}

#[test]
fn only_a_placed_refusal_that_names_the_target_is_apart() {
    let verdict = |why: &str| {
        set_refusals_apart(vec![(String::new(), Verdict::Fail(why.into()))], METAL).remove(0).1
    };
    assert_eq!(
        verdict("3:5: MSL cannot express it\n…"),
        Verdict::Apart("MSL cannot express it".into())
    );
    for why in ["1:1: MSL cannot express it", "3:5: no such type\nMSL", "clang: MSL is wrong"] {
        assert_eq!(verdict(why), Verdict::Fail(why.into()));
    }
}
