//! The execution cases in the interpreter: as parsed, and after each back end's transforms.

use anyhow::Result;
use chiaro_diagnostic::Diagnostic;
use chiaro_interpreter::Options;
use chiaro_ir::{Contents, Feature, Module};
use chiaro_transform::Pipeline;

use crate::cases::Execution;
use crate::compile;
use crate::harness::{interpreter, rasterizer};
use crate::runner::{Results, Runner, Suite, Verdict};

pub(super) const PARSED: Suite = Suite {
    name: "interpreter",
    summary: "the execution cases in the interpreter, as parsed",
    quick_sample: 16,
    run: |runner| runner.each(&Execution::with_scenes(runner)?, parsed),
};

macro_rules! after_transforms {
    ($name:literal, $target:literal, $lower:path) => {
        Suite {
            name: $name,
            summary: concat!("the same in strict mode, after the transforms for ", $target),
            quick_sample: 32,
            run: |runner| {
                lowered(runner, |module, options, pipeline| {
                    $lower(module, options, &Default::default(), pipeline).map(drop)
                })
            },
        }
    };
}

pub(super) const SPIRV: Suite =
    after_transforms!("interpreter-spirv", "SPIR-V", chiaro_spirv_writer::lower);
pub(super) const MSL: Suite = after_transforms!("interpreter-msl", "MSL", chiaro_msl_writer::lower);
pub(super) const HLSL: Suite =
    after_transforms!("interpreter-hlsl", "HLSL", chiaro_hlsl_writer::lower);
pub(super) const GLSL: Suite =
    after_transforms!("interpreter-glsl", "GLSL", chiaro_glsl_writer::lower);

pub(super) fn parsed(case: &Execution) -> Result<Verdict> {
    let (module, mut options) = (compile::parse(&case.wgsl)?, Options::default());
    options.overrides = case.constants.clone();
    let memory = match &case.scene.draw {
        _ if module.may_contain(Feature::Type(Contents::EXTERNAL_TEXTURE)) => {
            return Ok(Verdict::Apart("planes exist only after the transform".into()));
        }
        Some(draw) if draw.pixel_local.is_some() => {
            return Ok(Verdict::Apart("the interpreter is its reference".into()));
        }
        None => interpreter::run(case, &module, Some(&case.entry), options)?,
        Some(draw) if rasterizer::can_draw(draw, &module) => rasterizer::draw(case, &module)?,
        Some(_) => return Ok(Verdict::Apart("one invocation cannot show it".into())),
    };
    Ok(case.judge(&memory).into())
}

type Lower = fn(&mut Module, &chiaro_lowering::Options, &mut Pipeline) -> Result<(), Diagnostic>;

pub(super) const LOWER_FOR_SPIRV: Lower = |module, options, pipeline| {
    chiaro_spirv_writer::lower(module, options, &Default::default(), pipeline).map(drop)
};

fn lowered(runner: &Runner, lower: Lower) -> Result<Results> {
    let mut cases = Execution::with_scenes(runner)?;
    cases.retain(|case| case.scene.draw.is_none());
    runner.each(&cases, |case| strictly(case, lower))
}

/// Runs a dispatch in strict mode, after a back end's transforms.
pub(super) fn strictly(case: &Execution, lower: Lower) -> Result<()> {
    let modules = case.compile(|mut module, options, pipeline| {
        lower(&mut module, options, pipeline).map(|()| module)
    })?;
    case.judge(&interpreter::run(case, &modules[0], None, Options::strict())?)
}
