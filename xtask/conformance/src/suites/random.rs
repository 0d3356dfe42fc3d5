//! Random programs give the interpreter's bytes on every target that can run here.

use anyhow::Result;

use super::{amdgpu, bridge, msl, spirv, translations};
use crate::cases::Execution;
use crate::harness::vulkan;
use crate::runner::{Results, Runner, Suite, Verdict};

macro_rules! on_target {
    ($name:literal, $how:literal, $run:expr) => {
        Suite {
            name: $name,
            summary: concat!("2,000 random programs give the interpreter's bytes ", $how),
            quick_sample: 20,
            run: |runner| run(runner, $run),
        }
    };
}

pub(super) const SPIRV: Suite =
    on_target!("random-spirv", "as SPIR-V on lavapipe", spirv::on_lavapipe);
pub(super) const MSL: Suite =
    on_target!("random-msl", "as MSL through clang", msl::checked_through_clang);
pub(super) const HLSL: Suite = on_target!("random-hlsl", "as HLSL through Slang", through_slang);
pub(super) const GLSL: Suite =
    on_target!("random-glsl", "as GLSL on llvmpipe", translations::on_llvmpipe);
pub(super) const WGSL: Suite = on_target!("random-wgsl", "as WGSL in Dawn", in_dawn);
pub(super) const NAGA: Suite = on_target!("random-naga", "as naga's SPIR-V", through_naga);
pub(super) const AMDGPU: Suite =
    on_target!("random-amdgpu", "as AMDGPU's LLVM IR on the CPU", amdgpu::run_on_cpu);

fn run(runner: &Runner, check: fn(&Runner, &[Execution]) -> Result<Results>) -> Result<Results> {
    let cases = Execution::random(runner)?;
    let results = check(runner, &cases)?;
    for (case, (_, verdict)) in cases.into_iter().zip(&results) {
        if runner.shrinks && *verdict != Verdict::Pass {
            let is_alike = |smaller: &Execution| {
                let results = check(runner, std::slice::from_ref(smaller));
                results.is_ok_and(|it| symptom(&it[0].1) == symptom(verdict))
            };
            case.shrunk(is_alike).save(&format!("{}.wgsl", runner.name))?;
        }
    }
    Ok(results)
}

/// The start of a verdict's reason, up to its first digit. A shrunk program counts as failing in
/// the same way if this stays the same.
fn symptom(verdict: &Verdict) -> Option<&str> {
    let (Verdict::Fail(why) | Verdict::Apart(why)) = verdict else { return None };
    why.split(|c: char| c.is_ascii_digit()).next()
}

/// In a loop, Dawn does not zero a variable again unless it has an initializer, so each gets one.
fn in_dawn(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    let cases: Vec<_> = cases.iter().map(Execution::with_explicit_zeros).collect();
    translations::in_dawn(runner, &cases)
}

/// Slang writes invalid SPIR-V for some `break`s in a `switch` whose selector it can work out, so
/// the selectors are hidden from it.
fn through_slang(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    let cases: Vec<_> = cases.iter().map(Execution::with_hidden_selectors).collect();
    translations::through_slang(runner, &cases)
}

fn through_naga(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    vulkan::require()?;
    runner.each(cases, bridge::run)
}
