//! `link` and `minify`.

use chiaro::Target;
use chiaro::transform::Pipeline;
use serde::Serialize;

use crate::diagnostics::{Message, messages};
use crate::input::Input;
use crate::request::Request;
use crate::{Failure, Outcome, Reply};

#[derive(Serialize)]
struct Linked {
    warnings: Vec<Message>,
}

pub(crate) fn write(input: Input, request: &Request) -> Outcome<Reply> {
    let mut warnings = input.warnings();
    match input.shader.into_output(Target::Wgsl, &request.options, &mut Pipeline::new()) {
        Ok(output) => Ok(Reply::new(&Linked { warnings }, output.text().map(String::from))),
        Err(error) => {
            warnings.extend(messages(error.diagnostics(), &input.files));
            Err(Failure::Refused(warnings))
        }
    }
}
