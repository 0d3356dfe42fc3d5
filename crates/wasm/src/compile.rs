//! `compile`.

use chiaro::{Output, Requirements, Target};
use serde::Serialize;

use crate::diagnostics::Message;
use crate::input::Input;
use crate::origins::{self, Origin};
use crate::request::{Request, choose};
use crate::{Outcome, Reply};

/// The name of SPIR-V as text.
const ASSEMBLY: &str = "spvasm";

#[derive(Serialize)]
struct Compiled<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    words: Option<&'a [u32]>,
    warnings: Vec<Message>,
    requirements: &'a Requirements,
    #[serde(skip_serializing_if = "Option::is_none")]
    origins: Option<Vec<Origin>>,
}

pub(crate) fn write(input: &Input, request: &Request) -> Outcome<Reply> {
    let target = target(request)?;
    let options = request.options.clone().with_source(request.debug.then(|| input.files.clone()));
    let output = input.shader.compile(target, &options).map_err(|error| input.refusal(error))?;

    let words = output.words().filter(|_| request.target.as_deref() != Some(ASSEMBLY));
    let text = words.is_none().then(|| text_of(&output, input)).transpose()?;
    let origins = text.as_deref().filter(|_| request.origins);
    let origins = origins.map(|text| origins::find(input, target, &options, text)).transpose()?;
    let (warnings, requirements) = (input.warnings(), output.requirements());
    Ok(Reply::new(&Compiled { words, warnings, requirements, origins }, text))
}

pub(crate) fn target(request: &Request) -> Outcome<Target> {
    let targets = Target::ALL.iter().map(|&target| (target.name(), target));
    let choices: Vec<_> = targets.chain([(ASSEMBLY, Target::Spirv)]).collect();
    choose("target", request.target.as_deref(), &choices)
}

/// The code, or for SPIR-V its assembly.
pub(crate) fn text_of(output: &Output, input: &Input) -> Outcome<String> {
    if let Output::Spirv(binary) = output {
        return binary.disassemble().map_err(|error| input.refusal(error));
    }
    Ok(output.text().unwrap_or_default().into())
}
