//! Checks the import and export of naga modules.

use anyhow::{Result, anyhow};
use chiaro_naga::naga31;

use crate::cases::{Execution, Memory, Shader};
use crate::compile::{self, describe};
use crate::harness::{naga, vulkan};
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
    run: |runner| runner.each(&Shader::valid(runner)?, export),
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

pub(super) fn export(shader: &Shader) -> Result<Verdict> {
    let module = compile::parse(&shader.wgsl)?;
    match naga31::export(module, &Default::default(), &mut compile::pipeline()) {
        Err(error) if error.message().starts_with("naga has no") => {
            Ok(Verdict::Apart(error.message().into()))
        }
        module => naga::validate(&module.map_err(|error| describe(&error, &shader.wgsl))?)
            .map(|_| Verdict::Pass),
    }
}

pub(super) fn import(shader: &Shader) -> Result<Verdict> {
    let Ok(theirs) = naga::parse(&shader.wgsl) else {
        return Ok(Verdict::Apart("naga refuses it".into()));
    };
    let output = naga31::import(&theirs).and_then(|module| {
        let options = shader.options(&module, None);
        chiaro_spirv_writer::compile(
            module,
            &options,
            &Default::default(),
            &mut compile::pipeline(),
        )
    });
    let output = output.map_err(|error| describe(&error, &shader.wgsl))?;
    super::spirv::validate_from(&shader.wgsl, &output.to_bytes())?;
    Ok(Verdict::Pass)
}

/// Exports a case, and runs naga's SPIR-V of it on lavapipe.
pub(super) fn run(case: &Execution) -> Result<()> {
    let module =
        naga31::export(compile::parse(&case.wgsl)?, &Default::default(), &mut compile::pipeline());
    case.judge(&run_module(&module.map_err(|error| describe(&error, &case.wgsl))?, case)?)
}

/// Runs naga's SPIR-V of a module on lavapipe, with the inputs of a case.
pub(super) fn run_module(module: &::naga::Module, case: &Execution) -> Result<Memory> {
    let minor = if case.needs_spirv_1_4() { 4 } else { 3 };
    let code = naga::spirv(module, case, minor)?;
    for (words, _) in &code {
        let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        super::spirv::validate_with(&["--target-env", &format!("spv1.{minor}")], &bytes)
            .map_err(|error| anyhow!("naga's SPIR-V: {error}"))?;
    }
    vulkan::run(case, &code)
}
