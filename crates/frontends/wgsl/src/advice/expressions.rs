//! Expressions that WGSL lacks: `?:`, casts, methods, lists in braces, and some operators and
//! suffixes.

use chiaro_ir::{BinaryOp, Builtin, Diagnostic};

use super::code::Code;
use super::{error, functions, look_up, types, write};
use crate::lexer::Kind;

/// How deep the conditionals may nest that are turned into `select`.
const MAX_NESTING: u32 = 8;

/// For each method, the start of the WGSL call that replaces it, up to the object.
const METHODS: &[(&str, &str)] = &[
    ("Sample", "textureSample("),
    ("SampleBias", "textureSampleBias("),
    ("SampleLevel", "textureSampleLevel("),
    ("SampleGrad", "textureSampleGrad("),
    ("SampleCmp", "textureSampleCompare("),
    ("SampleCmpLevelZero", "textureSampleCompareLevel("),
    ("Gather GatherRed", "textureGather(0, "),
    ("GatherGreen", "textureGather(1, "),
    ("GatherBlue", "textureGather(2, "),
    ("GatherAlpha", "textureGather(3, "),
    ("GatherCmp", "textureGatherCompare("),
    ("length len size", "arrayLength(&"),
];

pub(super) fn advise(code: Code, at: usize) -> Option<Diagnostic> {
    let (place, text) = (code.place(at), code.text(at));
    let touches = at > 0 && code.place(at - 1).end() == place.start();
    match (code.before(at, 1), code.kind(at)) {
        (_, Kind::Question) => Some(conditional(code, at)),
        (Kind::Identifier, Kind::ParenOpen) if code.before(at, 2) == Kind::Dot => method(code, at),
        (Kind::Assign, Kind::BraceOpen) => list(code, at),
        (Kind::Number, Kind::Identifier) if touches => suffix(code, at),
        (Kind::Identifier, Kind::Arrow) if code.kind(at + 1) == Kind::Identifier => {
            Some(write(error(place, "WGSL has no `->` for members"), "."))
        }
        (_, Kind::Operator(BinaryOp::Add)) if code.operand_start(at) == at => {
            Some(error(place, "WGSL has no unary `+`").with_help("remove it"))
        }
        (Kind::Operator(BinaryOp::Xor), Kind::Operator(BinaryOp::Xor)) => {
            Some(write(error(code.span(at - 1..at + 1), "WGSL has no `^^`"), "!="))
        }
        (_, Kind::Reserved) if text == "mod" && code.kind(at + 1) == Kind::ParenOpen => {
            let is_declared = code.before(at, 1) == Kind::Fn;
            let help = functions::help(text).filter(|_| !is_declared)?;
            Some(error(place, "`mod` is a reserved word").with_help(help))
        }
        (Kind::ParenClose, Kind::Identifier | Kind::Number | Kind::ParenOpen) => cast(code, at),
        _ => None,
    }
}

fn conditional(code: Code, at: usize) -> Diagnostic {
    let start = code.expression_start(at);
    let message = "WGSL has no `?:` operator";
    let advice = match select(code, start, 0) {
        Some((wgsl, end)) if end > at => write(error(code.span(start..end), message), &wgsl),
        _ => error(code.place(at), message).with_help("`c ? a : b` is `select(b, a, c)` in WGSL"),
    };
    advice.with_note(
        "`select` evaluates both values, which are scalars or vectors; \
         for anything else use an `if`",
    )
}

/// The expression at `start` with `select` for each conditional, and the place after it.
fn select(code: Code, start: usize, depth: u32) -> Option<(String, usize)> {
    if depth > MAX_NESTING {
        return None;
    }
    let end = code.expression_end(start);
    let holds = |kind| (start..end).any(|at| code.kind(at) == kind);
    let first = if code.kind(start) == Kind::ParenOpen && code.closing(start)? + 1 == end {
        select(code, start + 1, depth + 1).filter(|inner| inner.1 + 1 == end)?.0
    } else {
        code.spell(start..end).filter(|_| !holds(Kind::Question))?
    };
    if code.kind(end) != Kind::Question {
        return Some((first, end));
    }
    let (if_true, colon) =
        select(code, end + 1, depth + 1).filter(|it| code.kind(it.1) == Kind::Colon)?;
    let (if_false, after) = select(code, colon + 1, depth + 1)?;
    Some((format!("select({}, {}, {first})", enclosed(if_false), enclosed(if_true)), after))
}

/// Puts a comparison in parentheses, because among arguments a `<` and a later `>` would make a
/// template list.
fn enclosed(value: String) -> String {
    let mut depth = 0;
    let compares = value.chars().any(|c| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        c == '<' && depth == 0
    });
    if compares { format!("({value})") } else { value }
}

/// `object.name(…)`, at the parenthesis.
fn method(code: Code, open: usize) -> Option<Diagnostic> {
    let start = code.operand_start(open - 2);
    let close = code.closing(open)?;
    let name = code.text(open - 1);
    let error = error(code.span(start..close + 1), "WGSL has no methods");
    let call = match name {
        "Load" => {
            return Some(
                error.with_help("read a texel with `textureLoad`, and a buffer with an index"),
            );
        }
        "GetDimensions" => {
            return Some(error.with_help("call `textureDimensions` or `arrayLength`"));
        }
        _ if let Some(call) = look_up(METHODS, name) => call.into(),
        _ if Builtin::from_name(name).is_some() => format!("{name}("),
        _ => return Some(error),
    };
    let args = if open + 1 == close {
        String::new()
    } else {
        format!(", {}", code.spell(open + 1..close)?)
    };
    let error = write(error, &format!("{call}{}{args})", code.spell(start..open - 2)?));
    Some(match name {
        "length" => error
            .with_note("`arrayLength` is for an array with no fixed size; a vector has `length`"),
        _ => error,
    })
}

/// `= { … }`, at the brace.
fn list(code: Code, open: usize) -> Option<Diagnostic> {
    let close = code.closing(open)?;
    let error = error(code.span(open..close + 1), "WGSL has no lists in braces");
    let mut ty = (0..open).rev().take_while(|&at| {
        !matches!(code.kind(at), Kind::Semicolon | Kind::BraceOpen | Kind::BraceClose)
    });
    let ty = ty.find(|&at| code.before(at, 1) == Kind::Colon).map_or("array", |at| code.text(at));
    let is_flat = !(open + 1..close).any(|at| code.kind(at) == Kind::BraceOpen);
    Some(match code.spell(open + 1..close).filter(|_| is_flat) {
        Some(elements) => write(error, &format!("{ty}({elements})")),
        None => error.with_help("call the type with the elements, as in `array(1, 2, 3)`"),
    })
}

/// `1.0F`, `1UL` or `1.0lf`, at the letters.
fn suffix(code: Code, at: usize) -> Option<Diagnostic> {
    let number = code.text(at - 1);
    let letters = code.text(at);
    let suffixes = [("F lf LF", "f"), ("H", "h"), ("U UL ULL", "u"), ("L l LL ll", "")];
    let wgsl = format!("{number}{}", look_up(&suffixes, letters)?);
    let error = error(code.span(at - 1..at + 1), "the suffix of a number is `i`, `u`, `f` or `h`");
    Some(if crate::number::length(wgsl.as_bytes()) == wgsl.len() {
        write(error, &wgsl)
    } else {
        error
    })
}

/// `(type) operand`, at the operand.
fn cast(code: Code, at: usize) -> Option<Diagnostic> {
    let open = code.enclosing(at - 1).filter(|&open| code.operand_start(open) == open)?;
    let (ty, _) = types::read(code, open + 1).filter(|&(_, end)| end + 1 == at)?;
    let end = code.operand_end(at);
    let is_enclosed = code.kind(at) == Kind::ParenOpen && code.closing(at)? + 1 == end;
    let operand = code.spell(if is_enclosed { at + 1..end - 1 } else { at..end })?;
    // HLSL casts 0 to a struct for its zero value.
    let operand = if operand == "0" { "" } else { &operand };
    let error = error(code.span(open..end), "a conversion is a call of the type");
    Some(write(error, &format!("{}({operand})", ty.wgsl)))
}
