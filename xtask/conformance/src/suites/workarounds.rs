//! With every workaround on, the execution cases give the same bytes. The other suites run the
//! default output, so these take only the cases whose code then differs.

use anyhow::{Context, Result};
use chiaro_ir::{Builtin, Diagnostic, Feature, Module};
use chiaro_lowering::Options;
use chiaro_lowering::devices::{Device, Workaround};
use chiaro_transform::Pipeline;
use rayon::prelude::*;

use super::extensions::{METAL, set_refusals_apart};
use super::{msl, spirv};
use crate::cases::Execution;
use crate::compile;
use crate::harness::clang::Clang;
use crate::harness::{spirv_val, vulkan};
use crate::runner::{Runner, Suite, Verdict};

pub(super) const SPIRV: Suite = Suite {
    name: "workarounds-spirv",
    summary: "with every workaround on, the cases that change give the same bytes on lavapipe",
    quick_sample: 128,
    run: |runner| {
        vulkan::require()?;
        let cases = [cases(runner)?, Execution::flat_comparisons(runner)?].concat();
        let words = |module, shared: &_, pipeline: &mut Pipeline| {
            Ok(to_spirv(module, shared, pipeline)?.words)
        };
        runner.each(&changed(cases, words), |case| -> Result<Verdict> {
            let outputs = as_spirv(case)?;
            match why_inexact(case)? {
                Some(why) => spirv_val::validate(&outputs).map(|()| Verdict::Apart(why.into())),
                None => Ok(spirv::run_outputs(case, outputs).into()),
            }
        })
    },
};

pub(super) const MSL: Suite = Suite {
    name: "workarounds-msl",
    summary: "the same as MSL through clang",
    quick_sample: 128,
    run: |runner| {
        let clang = Clang::new()?;
        let text = |module, shared: &_, pipeline: &mut Pipeline| {
            Ok(to_msl(module, shared, pipeline)?.text)
        };
        let cases = changed(cases(runner)?, text);
        let results = runner.batches(&cases, 50, |cases| Ok(msl::run(&clang, cases, as_msl)))?;
        Ok(set_refusals_apart(results, METAL))
    },
};

fn cases(runner: &Runner) -> Result<Vec<Execution>> {
    let mut cases = [Execution::with_scenes(runner)?, Execution::extensions()?].concat();
    cases.retain(|case| runner.selects(case));
    Ok(cases)
}

fn with_all(options: &Options) -> Options {
    let all = Workaround::ALL.iter().map(|&workaround| (workaround, true));
    options.clone().with_device(Device::default().with_workarounds(all.collect()))
}

/// The cases for which `code` gives something else once every workaround is on. That may be a
/// refusal.
fn changed<T: PartialEq>(
    cases: Vec<Execution>,
    code: impl Fn(Module, &Options, &mut Pipeline) -> Result<T, Diagnostic> + Sync,
) -> Vec<Execution> {
    let differs = |module: Module, options: &_, _: &mut Pipeline| {
        let code = |options: &_| code(module.clone(), options, &mut Pipeline::new()).ok();
        Ok(code(options) != code(&with_all(options)))
    };
    let is_changed = |case: &Execution| case.compile(differs).map_or(true, |it| it.contains(&true));
    cases.into_par_iter().filter(is_changed).collect()
}

fn to_spirv(
    module: Module,
    shared: &Options,
    pipeline: &mut Pipeline,
) -> Result<chiaro_spirv_writer::Output, Diagnostic> {
    chiaro_spirv_writer::compile(module, shared, &Default::default(), pipeline)
}

fn to_msl(
    module: Module,
    shared: &Options,
    pipeline: &mut Pipeline,
) -> Result<chiaro_msl_writer::Output, Diagnostic> {
    chiaro_msl_writer::compile(module, shared, &Default::default(), pipeline)
}

pub(super) fn as_spirv(case: &Execution) -> Result<Vec<chiaro_spirv_writer::Output>> {
    case.compile(|module, shared, pipeline| to_spirv(module, &with_all(shared), pipeline))
}

pub(super) fn as_msl(case: &Execution) -> Result<chiaro_msl_writer::Output> {
    let mut outputs =
        case.compile(|module, shared, pipeline| to_msl(module, &with_all(shared), pipeline))?;
    outputs.pop().context("no entry point")
}

/// Says why a gather need not give what a comparison in this case samples, if it need not.
fn why_inexact(case: &Execution) -> Result<Option<&'static str>> {
    let (module, scene) = (compile::parse(&case.wgsl)?, &case.scene);
    let depths = || scene.textures.iter().filter(|texture| texture.ty.is_depth());
    let chooses_level = module.may_contain(Feature::Builtin(Builtin::TextureSampleCompare));
    Ok(if scene.samplers.iter().any(|sampler| sampler.compares && !sampler.is_linear) {
        Some("`depth_compare` filters, and the sampler does not")
    } else if depths().any(|texture| texture.has_uneven_cube()) {
        Some("`cube_depth_compare` takes the average of texels that differ")
    } else if chooses_level && depths().any(|texture| texture.image.levels.len() > 1) {
        Some("`depth_compare` reads level 0, and the texture has more")
    } else {
        None
    })
}
