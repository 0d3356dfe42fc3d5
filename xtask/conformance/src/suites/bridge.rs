//! Checks the import and export of naga modules.

use anyhow::{Result, anyhow};
use chiaro_naga::naga31;
use naga::back::{pipeline_constants, spv};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::cases::{Execution, Shader};
use crate::compile::{self, describe};
use crate::harness::vulkan;
use crate::runner::{Suite, Verdict};

pub(super) const IMPORT: Suite = Suite {
    name: "naga-in",
    summary: "each valid shader that naga accepts comes through its module to valid SPIR-V",
    quick_sample: 16,
    run: |runner| {
        crate::tools::require("spirv-val", &["--version"])?;
        runner.each(&Shader::valid(runner)?, import)
    },
};

pub(super) const EXPORT: Suite = Suite {
    name: "naga-out",
    summary: "naga's validator accepts each valid shader; a refusal that names what naga lacks counts apart",
    quick_sample: 4,
    run: |runner| {
        runner.each(&Shader::valid(runner)?, |shader| {
            match naga31::export(
                compile::parse(&shader.wgsl)?,
                &Default::default(),
                &mut compile::pipeline(),
            ) {
                Err(error) if error.message().starts_with("naga has no") => {
                    Ok(Verdict::Apart(error.message().into()))
                }
                module => validate(&module.map_err(|error| describe(&error, &shader.wgsl))?)
                    .map(|_| Verdict::Pass),
            }
        })
    },
};

pub(super) const RUN: Suite = Suite {
    name: "naga-run",
    summary: "the execution cases through Chiaro's front end and naga's SPIR-V writer, on lavapipe",
    quick_sample: 64,
    run: |runner| {
        vulkan::require()?;
        runner.each(&Execution::all(runner)?, run)
    },
};

fn validate(module: &naga::Module) -> Result<ModuleInfo> {
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(module);
    info.map_err(|error| anyhow::Error::new(error.into_inner()).context("naga's validator"))
}

fn import(shader: &Shader) -> Result<Verdict> {
    let accepted = std::panic::catch_unwind(|| {
        naga::front::wgsl::parse_str(&shader.wgsl).ok().filter(|module| validate(module).is_ok())
    });
    let Ok(Some(theirs)) = accepted else { return Ok(Verdict::Apart("naga refuses it".into())) };
    let output = naga31::import(&theirs).and_then(|module| {
        let options = shader.options(&module, None);
        chiaro_spirv_writer::compile(
            module,
            &options,
            &Default::default(),
            &mut compile::pipeline(),
        )
    });
    super::spirv::validate(&output.map_err(|error| describe(&error, &shader.wgsl))?.to_bytes())?;
    Ok(Verdict::Pass)
}

/// Exports a case and runs it on lavapipe. As in wgpu, naga gives the overrides their values and
/// adds the bounds checks.
pub(super) fn run(case: &Execution) -> Result<()> {
    let module =
        naga31::export(compile::parse(&case.wgsl)?, &Default::default(), &mut compile::pipeline());
    let module = module.map_err(|error| describe(&error, &case.wgsl))?;
    let (info, shader_stage) = (validate(&module)?, naga::ShaderStage::Compute);
    let constants = case.constants.iter().map(|(name, &value)| (name.clone(), value)).collect();
    let (module, info) = pipeline_constants::process_overrides(
        &module,
        &info,
        Some((shader_stage, &case.entry)),
        &constants,
    )?;
    let restrict = BoundsCheckPolicy::Restrict;
    let options = spv::Options {
        lang_version: (1, 3),
        fake_missing_bindings: true,
        bounds_check_policies: BoundsCheckPolicies {
            index: restrict,
            buffer: restrict,
            ..Default::default()
        },
        ..Default::default()
    };
    let entry = spv::PipelineOptions { shader_stage, entry_point: case.entry.clone() };
    let words = spv::write_vec(&module, &info, &options, Some(&entry))?;
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    super::spirv::validate_with(&["--target-env", "spv1.3"], &bytes)
        .map_err(|error| anyhow!("naga's SPIR-V: {error}"))?;
    case.judge(&vulkan::run(case, &[(words, case.entry.clone())])?)
}
