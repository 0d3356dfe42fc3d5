//! Barriers, whose uniformity no directive can waive.

use chiaro_ir::{Diagnostic, Module};
use chiaro_localize_privates::LocalizePrivates;
use chiaro_transform::Pipeline;
use chiaro_uniform_loads::UniformLoads;
use chiaro_uniformity::Collective;

/// Lets WGSL prove that all invocations reach each barrier, or says why it cannot.
pub(crate) fn make_uniform(module: &mut Module, pipeline: &mut Pipeline) -> Result<(), Diagnostic> {
    if Collective::Barrier.violation(module).is_none() {
        return Ok(());
    }
    pipeline.run(&LocalizePrivates::default(), module)?;
    pipeline.run(&UniformLoads::default(), module)?;
    let Some(error) = Collective::Barrier.violation(module) else { return Ok(()) };
    Err(error
        .with_note("WGSL must be able to prove this, and has no directive that turns the rule off")
        .with_help(
            "let every invocation reach the barrier; it may depend on memory that all of them read \
             at one address and at one point, and on private variables that only get such values",
        ))
}
