//! Statements, keywords and attributes of other languages.

use chiaro_ir::Diagnostic;

use super::code::Code;
use super::{error, look_up, types, write};
use crate::lexer::Kind;

/// Help for reserved words that start a statement or declaration.
const KEYWORDS: &[(&str, &str)] = &[
    ("do", "`do { } while (c);` is `loop { continuing { break if !c; } }` in WGSL"),
    ("typedef using type", "name a type with `alias`, as in `alias Color = vec4f;`"),
    ("enum", "declare each value with `const`"),
    ("class", "use `struct`"),
    ("fallthrough", "give one clause several values, as in `switch n { case 1, 2 {} default {} }`"),
    ("static_assert", "write `const_assert`"),
    ("auto", "write `var`"),
    ("precision", "remove this line: an `f32` always has full precision"),
    (
        "layout",
        "use attributes, as in `@group(0) @binding(0)`, `@location(0)` or `@compute @workgroup_size(64)`",
    ),
];

pub(super) fn advise(code: Code, at: usize) -> Option<Diagnostic> {
    let place = code.place(at);
    let text = code.text(at);
    let before = code.before(at, 1);
    let is_first =
        matches!(before, Kind::End | Kind::Semicolon | Kind::BraceOpen | Kind::BraceClose);
    match code.kind(at) {
        Kind::Reserved if is_first && !matches!(code.kind(at + 1), Kind::Colon | Kind::Assign) => {
            Some(
                error(place, format!("`{text}` is a reserved word"))
                    .with_help(look_up(KEYWORDS, text)?),
            )
        }
        Kind::BracketOpen if is_first => attribute(code, at),
        Kind::Comma => second_name(code, at),
        Kind::Increment | Kind::Decrement if is_first => prefix_step(code, at),
        Kind::Increment => Some(
            error(place, "`++` makes a statement, not a value")
                .with_help("put `i++;` before or after this statement"),
        ),
        Kind::BraceOpen if before == Kind::ParenClose => {
            let name = code.enclosing(at - 1)?.checked_sub(1)?;
            matches!(code.text(name), "elif" | "elseif")
                .then(|| write(error(code.place(name), "WGSL spells this as two words"), "else if"))
        }
        Kind::Colon
            if before == Kind::ParenClose
                && code.before(code.enclosing(at - 1)?, 2) == Kind::Fn =>
        {
            Some(write(error(place, "the type of the result follows `->`"), "->"))
        }
        Kind::Semicolon
            if code.before(code.enclosing(at)?, 2) == Kind::Struct && before != Kind::Colon =>
        {
            let is_typed = code.before(code.operand_start(at), 1) == Kind::Colon;
            is_typed.then(|| write(error(place, "commas separate the members of a struct"), ","))
        }
        Kind::BracketOpen if code.before(code.operand_start(at), 1) == Kind::Colon => {
            array(code, at)
        }
        _ => None,
    }
}

/// `[numthreads(…)]` or `[unroll]`.
fn attribute(code: Code, open: usize) -> Option<Diagnostic> {
    let close = code.closing(open)?;
    let error = error(code.span(open..close + 1), "an attribute starts with `@`");
    match code.text(open + 1) {
        "numthreads" => {
            Some(write(error, &format!("@compute @workgroup_size{}", code.spell(open + 2..close)?)))
        }
        "unroll" | "loop" | "branch" | "flatten" => {
            Some(error.with_help("remove it: WGSL has no such hints"))
        }
        _ => Some(error),
    }
}

/// `var a = 1, b = 2`, at the comma.
fn second_name(code: Code, at: usize) -> Option<Diagnostic> {
    let is_statement = code.enclosing(at).is_none_or(|open| code.kind(open) == Kind::BraceOpen);
    let mut statement = (0..at).rev().take_while(|&at| code.kind(at) != Kind::Semicolon);
    let keyword =
        statement.find(|&at| matches!(code.kind(at), Kind::Var | Kind::Let | Kind::Const))?;
    let is_name = code.kind(at + 1) == Kind::Identifier
        && matches!(code.kind(at + 2), Kind::Assign | Kind::Colon);
    (is_statement && is_name && code.kind(keyword + 1) == Kind::Identifier).then(|| {
        write(
            error(code.place(at), "a declaration has one name"),
            &format!("; {}", code.text(keyword)),
        )
    })
}

/// `++i`.
fn prefix_step(code: Code, at: usize) -> Option<Diagnostic> {
    let end = code.operand_end(at + 1);
    let step = code.text(at);
    let wgsl = format!("{}{step}", code.spell(at + 1..end)?);
    Some(write(error(code.span(at..end), format!("`{step}` follows the variable")), &wgsl))
}

/// `: f32[4]`, at the bracket.
fn array(code: Code, open: usize) -> Option<Diagnostic> {
    let start = code.operand_start(open);
    let (element, _) = types::read(code, start)?;
    let (wgsl, end) = types::with_lengths(code, element.wgsl, open)?;
    Some(write(error(code.span(start..end), "the type of an array is spelled with `array`"), &wgsl))
}
