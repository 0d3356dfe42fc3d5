//! Lines that start with `#`.

use chiaro_ir::{Diagnostic, Span};

use super::code::Code;
use super::{error, functions, types, write};
use crate::lexer::{self, Kind};

/// The error for the `#` at byte `start`.
#[cold]
pub(crate) fn on_directive(source: &str, start: usize) -> Diagnostic {
    let line = source[start..].lines().next().unwrap_or_default();
    let line = line.split("//").next().unwrap_or_default().trim_end();
    let error =
        error(Span::new(start as u32, (start + line.len()) as u32), "WGSL has no preprocessor");
    let rest = line[1..].trim_start();
    let (directive, rest) =
        rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
    match directive {
        "define" => match definition(rest) {
            Some(wgsl) => write(error, &wgsl),
            None => error.with_help(
                "declare a value with `const`, a type with `alias`, or a function with `fn`",
            ),
        },
        "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif" => {
            error.with_help("use an `if` on a `const`, or on an `override` that the host sets")
        }
        "include" | "import" => error
            .with_help("join the files before compiling them; declarations may come in any order"),
        "extension" => error.with_help("an extension is turned on at the top, as in `enable f16;`"),
        "version" | "pragma" | "line" | "undef" => error.with_help("remove this line"),
        _ => error,
    }
}

/// The declaration for a macro that stands for a value or a type.
fn definition(source: &str) -> Option<String> {
    // Give up on a second `#`: the lexer would call this again for each one, and could overflow the
    // stack.
    let (tokens, _) = (!source.contains('#')).then(|| lexer::lex(source).ok())??;
    let code = Code { source, tokens: &tokens };
    let end = tokens.len() - 1;
    let has_params =
        code.kind(1) == Kind::ParenOpen && code.place(0).end() == code.place(1).start();
    let has_conditional = tokens.iter().any(|token| token.kind == Kind::Question);
    if code.kind(0) != Kind::Identifier
        || has_params
        || has_conditional
        || code.expression_end(1) != end
    {
        return None;
    }
    let name = code.text(0);
    if end == 1 {
        return Some(format!("const {name} = true;"));
    }
    if let Some((ty, _)) = types::read(code, 1).filter(|&(_, after)| after == end) {
        return Some(format!("alias {name} = {};", ty.wgsl));
    }
    let word = |at| match code.text(at) {
        word if code.kind(at + 1) != Kind::ParenOpen => word.into(),
        word if let Some(ty) = types::spelling(word, None) => ty.wgsl,
        word => functions::renamed(word).unwrap_or(word).into(),
    };
    Some(format!("const {name} = {};", code.spell_with(1..end, word)?))
}
