//! Each version of SPIR-V is valid for its own Vulkan, and the first and the last compute the right
//! bytes.

use anyhow::{Result, ensure};
use chiaro_ir::Module;
use chiaro_spirv_writer::{Options, Output, Version};
use chiaro_transform::Pipeline;

use super::extensions::{refusal_apart, set_refusals_apart};
use super::{msl, spirv};
use crate::cases::{Execution, Shader};
use crate::harness::{spirv_val, vulkan};
use crate::runner::{Results, Runner, Suite, Verdict};
use crate::{compile, tools};

/// The words by which a refusal says that a version lacks something.
pub(super) const LACKS: &str = "SPIR-V 1.";

pub(super) const VALID: Suite = Suite {
    name: "versions-val",
    summary: "spirv-val accepts each version of every shader, for that version's Vulkan",
    quick_sample: 128,
    run: |runner| {
        let choose =
            |shader: &Shader, module: &_| (shader.options(module, None), Options::default());
        let results = valid(runner, &Shader::of_every_dialect(runner)?, &Version::ALL, choose)?;
        Ok(set_refusals_apart(results, &[LACKS]))
    },
};

pub(super) const FIRST: Suite = Suite {
    name: "versions-1.0",
    summary: "the execution cases, as SPIR-V 1.0 on lavapipe",
    quick_sample: 128,
    run: |runner| on_lavapipe(runner, Version::V1_0),
};

pub(super) const LAST: Suite = Suite {
    name: "versions-1.6",
    summary: "the execution cases, as SPIR-V 1.6 on lavapipe",
    quick_sample: 128,
    run: |runner| on_lavapipe(runner, Version::V1_6),
};

/// Chooses the options for a shader, other than the version.
type Choose = fn(&Shader, &Module) -> (chiaro_lowering::Options, Options);

/// Validates each shader in each of these versions. One that only the first few refuse fails with
/// the last refusal, once its other versions have been validated.
pub(super) fn valid(
    runner: &Runner,
    shaders: &[Shader],
    versions: &[Version],
    choose: Choose,
) -> Result<Results> {
    tools::require("spirv-val", &["--version"])?;
    runner.batches(shaders, 50, |shaders| {
        let written: Vec<_> = shaders.iter().map(|it| write(it, versions, choose)).collect();
        Ok(msl::bisect(&written, &|written| {
            spirv_val::validate(written.iter().flatten().flat_map(|it| &it.0))?;
            let verdict = |written: &Result<(_, Verdict)>| match written {
                Ok((_, verdict)) => verdict.clone(),
                Err(error) => Verdict::Fail(format!("{error:#}")),
            };
            Ok(written.iter().map(verdict).collect())
        }))
    })
}

/// The versions of a shader that can be written, and the verdict if those are valid.
fn write(shader: &Shader, versions: &[Version], choose: Choose) -> Result<(Vec<Output>, Verdict)> {
    let module = compile::parse(&shader.wgsl)?;
    let (shared, own) = choose(shader, &module);
    let (mut outputs, mut verdict) = (Vec::new(), Verdict::Pass);
    for &version in versions {
        let own = own.clone().with_version(Some(version));
        match chiaro_spirv_writer::compile(module.clone(), &shared, &own, &mut Pipeline::new()) {
            Ok(output) => {
                let reported = output.requirements.version.as_deref();
                ensure!(reported == Some(version.name()), "{} became {reported:?}", version.name());
                outputs.push(output);
            }
            Err(error) if outputs.is_empty() && error.message().starts_with(LACKS) => {
                verdict = Verdict::Fail(format!("{:#}", compile::describe(&error, &shader.wgsl)));
            }
            Err(error) => return Err(compile::describe(&error, &shader.wgsl)),
        }
    }
    ensure!(!outputs.is_empty(), "every version refuses it");
    Ok((outputs, verdict))
}

fn on_lavapipe(runner: &Runner, version: Version) -> Result<Results> {
    vulkan::require()?;
    let cases = [Execution::with_scenes(runner)?, Execution::extensions()?].concat();
    runner.each(&cases, |case| {
        refusal_apart(stages(case, version).and_then(|outputs| run(case, outputs)), &[LACKS])
    })
}

pub(super) fn stages(case: &Execution, version: Version) -> Result<Vec<Output>> {
    let own = Options::default().with_version(Some(version));
    case.compile(|module, shared, pipeline| {
        chiaro_spirv_writer::compile(module, shared, &own, pipeline)
    })
}

pub(super) fn run(case: &Execution, outputs: Vec<Output>) -> Result<()> {
    spirv_val::validate(&outputs)?;
    spirv::run_validated(case, outputs)
}
