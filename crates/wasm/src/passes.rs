//! `passes`: the shader after each pass of a target.

use chiaro::ir::Module;
use chiaro::transform::{Pipeline, Report};
use chiaro::{Error, wgsl};
use serde::Serialize;

use crate::diagnostics::Message;
use crate::input::Input;
use crate::request::{Request, choose};
use crate::{Outcome, compile};

#[derive(Serialize)]
pub(crate) struct Trace {
    text: String,
    passes: Vec<Pass>,
    diagnostics: Vec<Message>,
}

#[derive(Serialize)]
struct Pass {
    name: &'static str,
    summary: &'static str,
    /// It is `None` if the pass has changed nothing.
    text: Option<String>,
}

type View = fn(&Module) -> String;

pub(crate) fn trace(input: &Input, request: &Request) -> Outcome<Trace> {
    let target = compile::target(request)?;
    let views: [(_, View); 2] = [("wgsl", as_wgsl), ("ir", Module::to_string)];
    let view = choose("view", request.view.as_deref().or(Some("wgsl")), &views)?;

    let text = view(input.shader.module());
    let (mut passes, mut last) = (Vec::new(), text.clone());
    let observer = |report: &Report, module: &Module| {
        let text = report.applied.then(|| view(module)).filter(|text| *text != last);
        if let Some(text) = &text {
            last.clone_from(text);
        }
        passes.push(Pass { name: report.name, summary: report.summary, text });
    };
    let outcome = input.shader.compile_with(
        target,
        &request.options,
        &mut Pipeline::new().with_observer(observer),
    );
    let errors = outcome.as_ref().err().map_or(&[][..], Error::diagnostics);
    Ok(Trace { text, passes, diagnostics: input.warnings_and(errors) })
}

/// WGSL with what only the IR has. If even that cannot show the module, the IR's own text does.
fn as_wgsl(module: &Module) -> String {
    match wgsl::print(module, &wgsl::Options::default().with_show_ir_features(true)) {
        Ok(output) => output.text,
        Err(error) => format!("// This is the IR, as {}.\n{module}", error.message()),
    }
}
