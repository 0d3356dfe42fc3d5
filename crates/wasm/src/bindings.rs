//! `bindings`.

use chiaro::bindings::{Language, Options};
use serde::Serialize;

use crate::Outcome;
use crate::diagnostics::Message;
use crate::input::Input;
use crate::request::{Request, choose};

#[derive(Serialize)]
pub(crate) struct Declarations {
    text: String,
    warnings: Vec<Message>,
}

pub(crate) fn write(input: &Input, request: &Request) -> Outcome<Declarations> {
    let languages =
        [("typescript", Language::TypeScript), ("rust", Language::Rust), ("c", Language::C)];
    let language = choose("language", request.written.language.as_deref(), &languages)?;
    let spelling = Options::default().with_prefix(&request.written.prefix);
    let text = input.shader.bindings(language, &spelling, &request.options);
    Ok(Declarations { text: text.map_err(|error| input.refusal(error))?, warnings: input.warnings() })
}
