//! Compiling the two stages of a pipeline for every target.

use chiaro::ir::Stage;
use chiaro::transform::Pipeline;
use chiaro::{Error, Options};
use serde_json::json;

use super::build::Findings;
use super::product::Product;
use super::{Request, names};
use crate::console::{Outcome, worst};
use crate::stages::{Pair, add_target};
use crate::trace::Trace;

pub(super) fn compile(
    request: &Request,
    pair: Pair,
    options: &Options,
    findings: &mut Findings,
) -> Outcome {
    let Request { args, console, .. } = *request;
    let inputs = pair.read(&request.reader)?;
    let (vertex, fragment) = (inputs.of(Stage::Vertex), inputs.of(Stage::Fragment));
    let mut trace = Trace::new(&args.tracing, &vertex.name, inputs.time());
    let mut stages = inputs.stages();
    if args.debug {
        stages = stages.with_debug(vertex.files.clone(), fragment.files.clone());
    }

    worst(request.formats.iter().map(|&format| {
        let destinations = names::of_pipeline(args, format, console)?;
        findings.destinations.extend(destinations.iter().cloned());
        let Some(target) = format.target() else { return Ok(()) };
        let produce = |pipeline: &mut Pipeline| -> Result<(), Error> {
            let both = stages.compile_with(target, options, pipeline)?;
            let reflect = || {
                let mut json = json!(stages.reflect(options)?);
                add_target(&mut json, target, &both);
                Ok(json)
            };
            for (output, destination) in both.outputs().zip(destinations) {
                findings.products.push(Product::of_output(
                    output,
                    format,
                    args.stats,
                    destination,
                    reflect,
                )?);
            }
            Ok(())
        };
        trace.run(format.name(), vertex.shader.module(), console, |pipeline| {
            produce(pipeline).map_err(|error| inputs.refuse(error, console))
        })
    }))
}
