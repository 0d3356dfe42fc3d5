//! Overrides that stay, as specialisation constants and as function constants.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use chiaro_ir::{Diagnostic, Module};
use chiaro_lowering::requirements::Side;
use chiaro_spirv_writer::Version;
use chiaro_transform::Pipeline;

use super::extensions::{METAL, refusal_apart, set_refusals_apart};
use super::{msl, spirv, versions};
use crate::cases::{Execution, Kept, Shader};
use crate::harness::clang::{self, Clang};
use crate::harness::{spirv_val, vulkan};
use crate::runner::{Runner, Suite, Verdict};
use crate::{compile, tools};

const VERSIONS: [Version; 3] = [Version::V1_0, Version::V1_3, Version::V1_6];
/// The words of a refusal that names an override.
const CANNOT_STAY: &str = "` cannot stay";

pub(super) const SPIRV_VALID: Suite = Suite {
    name: "kept-spirv-val",
    summary: "spirv-val accepts every shader with its overrides kept, as 1.0, 1.3 and 1.6",
    quick_sample: 8,
    run: |runner| {
        let choose = |shader: &_, module: &_| (no_values(shader, module), for_spirv());
        let results = versions::valid(runner, &shaders(runner)?, &VERSIONS, choose)?;
        Ok(set_refusals_apart(results, &[CANNOT_STAY, versions::LACKS]))
    },
};

pub(super) const ASSEMBLY: Suite = Suite {
    name: "kept-spirv-as",
    summary: "spirv-as turns the assembly of those in tests/kept back into the same words",
    quick_sample: 1,
    run: |runner| {
        runner.each(&Shader::load(crate::root(), &["tests/kept"])?, |shader| {
            let case = Kept::read(shader)?;
            [Version::V1_3, Version::V1_6].into_iter().try_for_each(|version| {
                let output = as_spirv(&case, version)?.remove(0);
                let mut command = Command::new("spirv-as");
                command.args(["--preserve-numeric-ids", "-o", "-", "-"]);
                let bytes = tools::succeed(&mut command, output.disassemble()?.as_bytes())?;
                // The header names the assembler.
                ensure!(bytes.get(20..) == output.to_bytes().get(20..), "the words differ");
                Ok(())
            })
        })
    },
};

pub(super) const MSL_VALID: Suite = Suite {
    name: "kept-clang",
    summary: "clang accepts every shader with its overrides kept",
    quick_sample: 8,
    run: |runner| {
        let choose = |shader: &_, module: &_| (no_values(shader, module), for_msl());
        let results = msl::valid_in_batches(runner, &shaders(runner)?, choose)?;
        Ok(set_refusals_apart(results, &msl_refusals()))
    },
};

pub(super) const SPIRV_RUN: Suite = Suite {
    name: "kept-lavapipe",
    summary: "the cases with overrides, with their values as specialisation constants",
    quick_sample: 8,
    run: |runner| {
        vulkan::require()?;
        runner.each(&Kept::all(runner)?, |case| {
            // 1.3 and 1.6 say a workgroup's size in different ways.
            let run = |version| on_lavapipe(case, &as_spirv(case, version)?);
            run(Version::V1_3).and_then(|()| run(Version::V1_6).context("as 1.6"))
        })
    },
};

pub(super) const MSL_RUN: Suite = Suite {
    name: "kept-msl-run",
    summary: "the same as MSL through clang, with function constants",
    quick_sample: 32,
    run: |runner| {
        let clang = Clang::new()?;
        let run = |case: &Kept| through_clang(&clang, case, &as_msl(case)?);
        runner.each(&Kept::all(runner)?, |case| refusal_apart(run(case), &msl_refusals()))
    },
};

fn msl_refusals() -> Vec<&'static str> {
    [METAL, &[CANNOT_STAY]].concat()
}

fn shaders(runner: &Runner) -> Result<Vec<Shader>> {
    let mut all = [Shader::of_every_dialect(runner)?, Shader::executed(runner)?].concat();
    all.retain(|shader| runner.selects(shader) && shader.has_overrides());
    Ok(all)
}

fn no_values(shader: &Shader, module: &Module) -> chiaro_lowering::Options {
    let mut options = shader.options(module, None);
    options.overrides.clear();
    options
}

fn for_spirv() -> chiaro_spirv_writer::Options {
    chiaro_spirv_writer::Options::default().with_keep_overrides(true)
}

fn for_msl() -> chiaro_msl_writer::Options {
    chiaro_msl_writer::Options::default().with_keep_overrides(true)
}

/// Compiles a case for all of its runs, with no values.
fn compile<T>(
    case: &Kept,
    back_end: impl Fn(Module, &chiaro_lowering::Options, &mut Pipeline) -> Result<T, Diagnostic>,
) -> Result<Vec<T>> {
    case.0[0].compile(|module, options, pipeline| {
        let mut options = options.clone();
        options.overrides.clear();
        options.entry_point.take_if(|_| case.is_compiled_whole());
        back_end(module, &options, pipeline)
    })
}

pub(super) fn as_spirv(case: &Kept, version: Version) -> Result<Vec<chiaro_spirv_writer::Output>> {
    let own = for_spirv().with_version(Some(version));
    compile(case, |module, shared, pipeline| {
        chiaro_spirv_writer::compile(module, shared, &own, pipeline)
    })
}

pub(super) fn as_msl(case: &Kept) -> Result<chiaro_msl_writer::Output> {
    let mut outputs = compile(case, |module, shared, pipeline| {
        chiaro_msl_writer::compile(module, shared, &for_msl(), pipeline)
    })?;
    outputs.pop().context("no entry point")
}

fn describe(run: &Execution) -> String {
    format!("`{}` with {:?}", run.entry, run.constants)
}

pub(super) fn on_lavapipe(case: &Kept, outputs: &[chiaro_spirv_writer::Output]) -> Result<()> {
    spirv_val::validate(outputs)?;
    for mut run in case.0.iter().cloned() {
        outputs.iter().try_for_each(|output| run.specialize(&output.requirements))?;
        spirv::run_validated(&run, outputs.to_vec()).with_context(|| describe(&run))?;
    }
    Ok(())
}

/// Links one executable for all runs. No other case shares it, as the initializers of its constants
/// would run with these values.
pub(super) fn through_clang(
    clang: &Clang,
    case: &Kept,
    output: &chiaro_msl_writer::Output,
) -> Result<Verdict> {
    let mut runs = case.0.clone();
    runs.iter_mut().try_for_each(|run| run.specialize(&output.requirements))?;
    if runs[0].scene.draw.is_some() || !runs[0].scene.textures.is_empty() {
        return Ok(msl::run(clang, &[&runs[0]], |_| Ok(output.clone())).remove(0));
    }
    let kernels = runs.iter().map(|run| kernel(run, output)).collect::<Result<Vec<_>>>()?;
    let starts: Vec<_> = kernels.iter().map(clang::kernel_start).collect();
    let mut distinct = starts.clone();
    distinct.dedup();
    let executable =
        clang.link(&distinct.iter().map(|it| (&*output.text, &**it)).collect::<Vec<_>>())?;
    for ((run, kernel), start) in runs.iter().zip(&kernels).zip(&starts) {
        let index = distinct.iter().position(|it| it == start).context("no such kernel")?;
        let memory = executable.dispatch(index, run, kernel);
        memory.and_then(|memory| run.judge(&memory)).with_context(|| describe(run))?;
    }
    Ok(Verdict::Pass)
}

/// The output with only the entry point of `run`, and with the size that the host must give it.
fn kernel(
    run: &Execution,
    output: &chiaro_msl_writer::Output,
) -> Result<chiaro_msl_writer::Output> {
    let mut output = output.clone();
    output.entry_points.retain(|entry| entry.source_name == run.entry);
    output.requirements.entry_points.retain(|entry| entry.source_name == run.entry);
    let entry = output.requirements.entry_points.first().context("no such entry point")?;
    let Some(sides) = entry.open_workgroup_size else { return Ok(output) };
    let mut options = chiaro::Options::default();
    options.shared = compile::options(Some(&run.entry), &run.constants);
    let reflection = chiaro::Shader::from_module(compile::parse(&run.wgsl)?)?.reflect(&options)?;
    let size = reflection.entry_points[0].workgroup_size.context("the reflection has no size")?;
    for (side, reflected) in sides.into_iter().zip(size) {
        let reported = match side {
            Side::Fixed(number) => Some(number.into()),
            Side::Override(id) => run.scene.specialization.get(&id).and_then(|it| it.as_i64()),
            _ => None,
        };
        ensure!(
            reported.is_none_or(|it| it == i64::from(reflected)),
            "{side:?} is not {reflected}"
        );
    }
    output.entry_points[0].workgroup_size = Some(size);
    Ok(output)
}
