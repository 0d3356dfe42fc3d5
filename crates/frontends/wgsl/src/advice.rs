//! Suggests the WGSL for code that is written in the manner of HLSL, GLSL or C.
//!
//! All of this runs only after an error. Help of the form "write `…`" holds text that can replace
//! the span of the error.

#![expect(
    clippy::wildcard_enum_match_arm,
    reason = "advice looks for a few tokens, and has nothing to say about the rest"
)]

mod code;
mod declarations;
mod expressions;
mod functions;
mod preprocessor;
mod statements;
mod types;

use chiaro_ir::{Diagnostic, Span};

use self::code::Code;
pub(crate) use self::preprocessor::on_directive;
use crate::lexer::{self, Kind, Token};

/// A better error than "expected …", if the token at `at` is part of another language's syntax.
#[cold]
pub(crate) fn on_syntax(source: &str, tokens: &[Token], at: usize) -> Option<Diagnostic> {
    let code = Code { source, tokens };
    expressions::advise(code, at)
        .or_else(|| declarations::advise(code, at))
        .or_else(|| statements::advise(code, at))
}

/// Adds help to an error that points at a name, if another language has that name.
#[cold]
pub(crate) fn on_name(error: &Diagnostic, name: &str, is_called: bool) -> Option<Diagnostic> {
    let error = error.clone();
    if let Some(ty) = types::spelling(name, None) {
        return Some(ty.note.into_iter().fold(write(error, &ty.wgsl), Diagnostic::with_note));
    }
    let help = match name {
        "void" => "a function with no result has no `->`".into(),
        _ if is_called => functions::help(name)?,
        _ => functions::value_help(name)?,
    };
    Some(error.with_help(help))
}

/// The arguments of a call, given its text.
#[cold]
pub(crate) fn arguments(call: &str) -> Option<Vec<String>> {
    let (tokens, _) = lexer::lex(call).ok()?;
    let code = Code { source: call, tokens: &tokens };
    let open = tokens.iter().position(|token| token.kind == Kind::ParenOpen)?;
    code.elements(open)?.into_iter().map(|range| code.spell(range)).collect()
}

/// Adds the text that can replace what the error points at.
#[cold]
pub(crate) fn write(error: Diagnostic, wgsl: &str) -> Diagnostic {
    error.with_help(format!("write `{wgsl}`"))
}

fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message).at(span)
}

/// Looks up a word in a table. The first column of each row lists its words, with spaces between.
fn look_up<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|row| row.0.split(' ').any(|known| known == word)).map(|row| row.1)
}
