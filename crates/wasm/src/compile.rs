//! `compile`, `link` and `minify`.

use chiaro::{Options, Output, Requirements, Target};
use serde::Serialize;

use crate::Outcome;
use crate::diagnostics::Message;
use crate::input::Input;
#[cfg(feature = "whole")]
use crate::{origins::Origin, request::Request};

#[derive(Serialize)]
pub(crate) struct Compiled {
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    words: Option<Vec<u32>>,
    warnings: Vec<Message>,
    requirements: Requirements,
    #[cfg(feature = "whole")]
    #[serde(skip_serializing_if = "Option::is_none")]
    origins: Option<Vec<Origin>>,
}

impl Compiled {
    fn new(output: &Output, input: &Input) -> Self {
        Self {
            text: output.text().map(String::from),
            words: output.words().map(Vec::from),
            warnings: input.warnings(),
            requirements: output.requirements().clone(),
            #[cfg(feature = "whole")]
            origins: None,
        }
    }
}

pub(crate) fn wgsl(input: &Input, options: &Options) -> Outcome<Compiled> {
    let output = input.shader.compile(Target::Wgsl, options).map_err(|error| input.refusal(error))?;
    Ok(Compiled::new(&output, input))
}

#[cfg(feature = "whole")]
pub(crate) fn any(input: &Input, request: &Request) -> Outcome<Compiled> {
    let (target, written) = (target(request)?, &request.written);
    let source = written.debug.then(|| input.texts.files.clone());
    let options = request.options.clone().with_source(source);
    let output = input.shader.compile(target, &options).map_err(|error| input.refusal(error))?;
    let mut compiled = Compiled::new(&output, input);
    if written.target.as_deref() == Some(ASSEMBLY) {
        (compiled.text, compiled.words) = (Some(text_of(&output, input)?), None);
    }
    if let Some(text) = compiled.text.as_ref().filter(|_| written.origins) {
        compiled.origins = Some(crate::origins::find(input, target, &options, text)?);
    }
    Ok(compiled)
}

/// The name of SPIR-V as text.
#[cfg(feature = "whole")]
const ASSEMBLY: &str = "spvasm";

#[cfg(feature = "whole")]
pub(crate) fn target(request: &Request) -> Outcome<Target> {
    let targets = Target::ALL.iter().map(|&target| (target.name(), target));
    let choices: Vec<_> = targets.chain([(ASSEMBLY, Target::Spirv)]).collect();
    crate::request::choose("target", request.written.target.as_deref(), &choices)
}

/// The code, or for SPIR-V its assembly.
#[cfg(feature = "whole")]
pub(crate) fn text_of(output: &Output, input: &Input) -> Outcome<String> {
    if let Output::Spirv(binary) = output {
        return binary.disassemble().map_err(|error| input.refusal(error));
    }
    Ok(output.text().unwrap_or_default().into())
}
