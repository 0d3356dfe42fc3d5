//! `link` and `minify`.

use chiaro::transform::Pipeline;
use chiaro::{Requirements, Target};
use serde::Serialize;

use crate::diagnostics::{Message, messages};
use crate::input::Input;
use crate::request::Request;
use crate::{Failure, Outcome, Reply};

#[derive(Serialize)]
struct Linked<'a> {
    warnings: Vec<Message>,
    requirements: &'a Requirements,
}

pub(crate) fn write(input: Input, request: &Request) -> Outcome<Reply> {
    let mut warnings = input.warnings();
    match input.shader.into_output(Target::Wgsl, &request.options, &mut Pipeline::new()) {
        Ok(output) => {
            let linked = Linked { warnings, requirements: output.requirements() };
            Ok(Reply::new(&linked, output.text().map(String::from)))
        }
        Err(error) => {
            warnings.extend(messages(error.diagnostics(), &input.files));
            Err(Failure::Refused(warnings))
        }
    }
}
