//! `bindings`.

use chiaro::bindings::{Language, Options};
use serde::Serialize;

use crate::diagnostics::Message;
use crate::input::Input;
use crate::request::{Request, choose};
use crate::{Outcome, Reply};

#[derive(Serialize)]
struct Declarations {
    warnings: Vec<Message>,
}

pub(crate) fn write(input: &Input, request: &Request) -> Outcome<Reply> {
    let languages =
        [("typescript", Language::TypeScript), ("rust", Language::Rust), ("c", Language::C)];
    let language = choose("language", request.language.as_deref(), &languages)?;
    let spelling = Options::default().with_prefix(&request.prefix);
    let text = input.shader.bindings(language, &spelling, &request.options);
    let text = text.map_err(|error| input.refusal(error))?;
    Ok(Reply::new(&Declarations { warnings: input.warnings() }, Some(text)))
}
