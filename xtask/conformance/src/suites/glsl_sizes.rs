//! GLSL gives the right bytes when it reads array lengths from a table of buffer sizes.

use anyhow::{Result, ensure};
use chiaro_glsl_writer::{Output, Version};
use chiaro_lowering::devices::{Device, Vendor};

use super::translations;
use crate::cases::Execution;
use crate::compile;
use crate::harness::gl;
use crate::runner::{Results, Runner, Suite, Verdict};

pub(super) const SIZES: Suite = Suite {
    name: "glsl-sizes",
    summary: "the cases with a runtime-sized array, as GLSL for NVIDIA with a table of sizes, on llvmpipe",
    quick_sample: 16,
    run,
};

fn run(runner: &Runner) -> Result<Results> {
    gl::Context::new(Version::Es310)?;
    let cases = [Execution::with_scenes(runner)?, Execution::extensions()?];
    let mut cases = [cases.concat(), Execution::own_scenes(runner, "tests/sizes")?].concat();
    let asks_for_length = |output: &Output| output.text.contains(".length()");
    cases.retain(|case| {
        runner.selects(case)
            && translations::as_glsl(case).is_ok_and(|it| it.iter().any(asks_for_length))
    });
    runner.each(&cases, |case| -> Result<Verdict> {
        let (own, device) = (
            compile::glsl_options_for(&case.wgsl),
            Device::default().with_vendor(Some(Vendor::NVIDIA)),
        );
        let outputs = case.compile(|module, shared, pipeline| {
            let shared = shared.clone().with_device(device.clone());
            chiaro_glsl_writer::compile(module, &shared, &own, pipeline)
        })?;
        ensure!(!outputs.iter().any(asks_for_length), "the text still has `.length()`");
        translations::run_glsl(case, &outputs)
    })
}
