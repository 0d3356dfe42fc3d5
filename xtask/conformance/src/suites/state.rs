//! The pipeline state that Chiaro puts into shaders does what WebGPU says, on drivers.

mod checkers;
mod claims;
mod drivers;
mod planted;

use anyhow::Result;
use chiaro_glsl_writer::Version;

pub(super) use self::checkers::{AMDGPU, CLANG, DXC};
use self::drivers::Driver;
pub(super) use self::planted::PLANTED;
use crate::cases::{Claim, Trial};
use crate::harness::clang::Clang;
use crate::harness::vulkan;
use crate::runner::{Results, Runner, Suite};

pub(super) const SPIRV: Suite = Suite {
    name: "state-spirv",
    summary: "clamped depths, centred positions and pulled vertices, as SPIR-V on lavapipe",
    quick_sample: 6,
    run: |runner| run(runner, Driver::Lavapipe, Trial::all()?),
};

pub(super) const LAYER: Suite = Suite {
    name: "state-layer",
    summary: "the depths again, under Vulkan's validation layer",
    quick_sample: 1,
    run: |runner| {
        vulkan::require_layer()?;
        let mut trials = Trial::all()?;
        trials.retain(|trial| trial.claim == Claim::Depths);
        trials.iter_mut().for_each(|trial| trial.case.scene.has_layer = true);
        run(runner, Driver::Lavapipe, trials)
    },
};

pub(super) const ES: Suite = Suite {
    name: "state-es",
    summary: "the same as state-spirv, as GLSL ES 3.10 on llvmpipe",
    quick_sample: 12,
    run: |runner| run(runner, Driver::Llvmpipe(Version::Es310), Trial::all()?),
};

pub(super) const DESKTOP: Suite = Suite {
    name: "state-desktop",
    summary: "the same as GLSL 4.50",
    quick_sample: 12,
    run: |runner| run(runner, Driver::Llvmpipe(Version::Desktop450), Trial::all()?),
};

pub(super) const WEBGL: Suite = Suite {
    name: "state-webgl",
    summary: "the depths as GLSL ES 3.00",
    quick_sample: 1,
    run: |runner| run(runner, Driver::Llvmpipe(Version::Es300), Trial::all()?),
};

pub(super) const MSL: Suite = Suite {
    name: "state-msl",
    summary: "clamped depths, the sample mask and pulled vertices, as MSL through clang",
    quick_sample: 24,
    run: |runner| run(runner, Driver::Clang(&Clang::new()?), Trial::all()?),
};

fn run(runner: &Runner, driver: Driver, mut trials: Vec<Trial>) -> Result<Results> {
    driver.require()?;
    trials.retain(|trial| driver.is_concerned_with(trial));
    runner.each(&trials, |trial| claims::check(trial, driver, None))
}
