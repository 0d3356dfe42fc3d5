//! DXC accepts the HLSL of every entry point.

use anyhow::{Result, bail};
use chiaro_hlsl_writer::Output;

use crate::cases::Shader;
use crate::compile;
use crate::harness::dxc::{Dxc, Job};
use crate::runner::{Results, Runner, Suite, Verdict};

pub(super) const DXC_2021: Suite = Suite {
    name: "dxc",
    summary: "DXC accepts the HLSL of every entry point, as HLSL 2021",
    quick_sample: 16,
    run: |runner| run(runner, &Shader::valid(runner)?, "2021"),
};

pub(super) const DXC_2018: Suite = Suite {
    name: "dxc-2018",
    summary: "the same, as HLSL 2018",
    quick_sample: 32,
    run: |runner| run(runner, &Shader::valid(runner)?, "2018"),
};

pub(super) const DXC_EXECUTION: Suite = Suite {
    name: "dxc-execution",
    summary: "DXC accepts the HLSL of the execution cases, which only Slang can run",
    quick_sample: 64,
    run: |runner| run(runner, &Shader::executed(runner)?, "2021"),
};

pub(super) fn run(runner: &Runner, shaders: &[Shader], language: &str) -> Result<Results> {
    let dxc = Dxc::new()?;
    runner.batches(shaders, 250, |shaders| {
        let outputs: Vec<_> = shaders.iter().map(|shader| output(shader)).collect();
        let all = outputs.iter().flatten().flatten().flat_map(|it| jobs(it, language));
        let mut refusals = dxc.refusals(&all.collect::<Vec<_>>())?.into_iter();
        let verdict = |output: Result<Option<Output>>| {
            let Some(output) = output? else {
                return Ok(Verdict::Apart("HLSL has no framebuffer fetch".into()));
            };
            let own = refusals.by_ref().take(output.entry_points.len());
            Ok(own.flatten().last().map_or(Verdict::Pass, Verdict::Fail))
        };
        Ok(outputs.into_iter().map(verdict).map(Verdict::from).collect())
    })
}

/// Makes a job for each entry point. `language` is the version of HLSL, such as `2021`.
pub(super) fn jobs<'o>(output: &'o Output, language: &str) -> impl Iterator<Item = Job<'o>> {
    output.entry_points.iter().map(move |entry| {
        let arguments = [output.dxc_arguments(entry), vec!["-HV".into(), language.into()]].concat();
        Job { text: &output.text, arguments }
    })
}

/// Compiles a shader to HLSL. Returns `None` if it is refused because of `@color`.
fn output(shader: &Shader) -> Result<Option<Output>> {
    let module = compile::parse(&shader.wgsl)?;
    let options = shader.options(&module, None);
    match chiaro_hlsl_writer::compile(
        module,
        &options,
        &Default::default(),
        &mut compile::pipeline(),
    ) {
        Err(error) if error.message().contains("`@color`") && shader.wgsl.contains("@color") => {
            Ok(None)
        }
        Err(error) => bail!(compile::describe(&error, &shader.wgsl)),
        Ok(output) => Ok(Some(output)),
    }
}
