//! Declarations that put the type before the name.

use chiaro_ir::Diagnostic;

use super::code::Code;
use super::types::{self, Spelling};
use super::{error, functions, look_up, write};
use crate::lexer::Kind;

/// The most parameters of a function whose signature advice rewrites.
const MAX_PARAMS: usize = 32;
const BINDING: &str = "@group(0) @binding(0)";
const QUALIFIERS: &str = "const constexpr static inline uniform shared groupshared in out inout \
    attribute varying flat smooth noperspective nointerpolation precise lowp mediump highp \
    row_major column_major var let";
/// HLSL's buffer types: the address space of each, and whether it holds an array.
const BUFFERS: &[(&str, (&str, bool))] = &[
    ("ConstantBuffer", ("uniform", false)),
    ("StructuredBuffer Buffer", ("storage", true)),
    ("RWStructuredBuffer RWBuffer", ("storage, read_write", true)),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Module,
    Function,
    Member,
    Parameter,
}

/// Qualifiers, a type and a name, with any lengths and HLSL semantic after it.
struct Declarator<'t> {
    qualifiers: Vec<&'t str>,
    /// The address space, if the type is one of HLSL's buffers.
    space: Option<&'static str>,
    /// The text is empty for `void`.
    ty: Spelling,
    name: usize,
    semantic: Option<&'t str>,
    end: usize,
}

pub(super) fn advise(code: Code, at: usize) -> Option<Diagnostic> {
    let (scope, start) = context(code, at)?;
    if scope == Scope::Module && is_block(code, start) {
        let help = "declare a struct, and a variable such as `@group(0) @binding(0) var<uniform> name: Block;`";
        return Some(
            error(code.span(start..start + 2), "WGSL has no blocks of variables").with_help(help),
        );
    }
    let declarator = Declarator::read(code, start).filter(|it| at <= it.name)?;
    if code.kind(declarator.end) == Kind::ParenOpen && scope == Scope::Module {
        return function(code, start, &declarator);
    }
    let name = code.text(declarator.name);
    let ty = &declarator.ty.wgsl;
    let span = code.span(start..declarator.end);
    let next = code.kind(declarator.end);
    let error = match scope {
        Scope::Member | Scope::Parameter => error(span, "the name comes before the type"),
        _ => error(span, "a declaration starts with `let`, `var` or `const`"),
    };
    let error = match scope {
        _ if ty.is_empty() => return None,
        Scope::Member | Scope::Parameter => write(error, &declarator.field(code, true)),
        Scope::Module if declarator.has("in out attribute varying") => error.with_help(format!(
            "make it a parameter or result of the entry point, as in `@location(0) {name}: {ty}`"
        )),
        // In `float a[] = …` the value gives the length, so the advice leaves out the type.
        _ if code.kind(declarator.name + 2) == Kind::BracketClose && next == Kind::Assign => {
            write(error, &format!("{} {name}", declarator.keyword(code, scope)))
        }
        _ if next == Kind::Comma => {
            let wgsl = format!("{} {name}: {ty};", declarator.keyword(code, scope));
            error.with_help(format!("declare one name at a time, as in `{wgsl}`"))
        }
        _ => write(error, &format!("{} {name}: {ty}", declarator.keyword(code, scope))),
    };
    Some(declarator.ty.note.into_iter().fold(error, Diagnostic::with_note))
}

/// The scope of a declaration at token `at`, and its first token after any attributes.
fn context(code: Code, at: usize) -> Option<(Scope, usize)> {
    let open = code.enclosing(at);
    let scope = match open.map(|open| (code.before(open, 2), code.before(open, 1), code.kind(open)))
    {
        None => Scope::Module,
        Some((Kind::Struct, _, Kind::BraceOpen)) => Scope::Member,
        Some((Kind::Fn, _, Kind::ParenOpen)) => Scope::Parameter,
        Some((_, Kind::For, Kind::ParenOpen) | (_, _, Kind::BraceOpen)) => Scope::Function,
        Some(_) => return None,
    };
    let mut start = code.operand_start(at);
    match code.before(start, 1) {
        Kind::Const | Kind::Var | Kind::Let => start -= 1,
        Kind::At => {
            start += 1;
            if code.kind(start) == Kind::ParenOpen {
                start = code.closing(start)? + 1;
            }
        }
        Kind::End | Kind::Semicolon | Kind::Comma | Kind::BraceClose => {}
        _ if open.is_some_and(|open| open + 1 == start) => {}
        _ => return None,
    }
    Some((scope, start))
}

/// `cbuffer Name {`, or the like in GLSL.
fn is_block(code: Code, start: usize) -> bool {
    matches!(code.text(start), "cbuffer" | "uniform" | "buffer")
        && matches!(code.kind(start + 2), Kind::BraceOpen | Kind::Colon)
}

fn function(code: Code, start: usize, head: &Declarator) -> Option<Diagnostic> {
    let mut end = code.closing(head.end)? + 1;
    let message = "a function starts with `fn`";
    let semantic = read_semantic(code, &mut end);
    // Only an entry point can have what a semantic stands for.
    let is_entry_point = code.before(code.operand_start(start), 1) == Kind::At;
    let params = code.elements(head.end).filter(|params| params.len() <= MAX_PARAMS)?;
    let params = params.into_iter().filter(|range| code.text(range.start) != "void");
    let params = params.map(|range| match Declarator::read(code, range.start) {
        Some(param) => (param.end == range.end).then(|| param.field(code, is_entry_point)),
        None => code.spell(range.clone()).filter(|_| code.kind(range.start + 1) == Kind::Colon),
    });
    let error = error(code.span(start..end), message);
    let Some(params) = params.collect::<Option<Vec<_>>>() else {
        return Some(error.with_help("declare it as in `fn name(a: f32) -> f32`"));
    };
    let attribute = semantic.and_then(functions::attribute).filter(|_| is_entry_point);
    let result = match (head.ty.wgsl.as_str(), attribute) {
        ("", _) => String::new(),
        (ty, None) => format!(" -> {ty}"),
        (ty, Some(attribute)) => format!(" -> {attribute} {ty}"),
    };
    let error =
        write(error, &format!("fn {}({}){result}", code.text(head.name), params.join(", ")));
    Some(if !is_entry_point && (semantic.is_some() || code.text(head.name) == "main") {
        error.with_note(
            "an entry point has `@vertex`, `@fragment` or `@compute`, \
             and `@builtin` or `@location` on its parameters and result",
        )
    } else {
        error
    })
}

/// Takes `: NAME` or `: register(…)`.
fn read_semantic<'t>(code: Code<'t>, at: &mut usize) -> Option<&'t str> {
    let name = (code.kind(*at) == Kind::Colon).then(|| code.text(*at + 1))?;
    *at = code.operand_end(*at + 1);
    Some(name)
}

impl<'t> Declarator<'t> {
    fn read(code: Code<'t>, start: usize) -> Option<Self> {
        let is_qualifier = |word: &&str| QUALIFIERS.split(' ').any(|known| known == *word);
        let qualifiers: Vec<_> =
            (start..).map(|at| code.text(at)).take_while(is_qualifier).collect();
        let at = start + qualifiers.len();
        let buffer =
            look_up(BUFFERS, code.text(at)).filter(|_| code.kind(at + 1) == Kind::TemplateOpen);
        let (ty, name) = match (code.text(at), buffer) {
            ("void" | "function" | "func" | "def", _) => {
                (Spelling { wgsl: String::new(), note: None }, at + 1)
            }
            (_, Some((_, is_array))) => {
                let (Spelling { wgsl, note }, close) = types::read(code, at + 2)?;
                (
                    Spelling { wgsl: if is_array { format!("array<{wgsl}>") } else { wgsl }, note },
                    close + 1,
                )
            }
            _ => types::read(code, at)?,
        };
        // GLSL has lengths on either side of the name.
        let (element, name) = types::with_lengths(code, ty.wgsl, name)?;
        let (wgsl, mut end) = types::with_lengths(code, element, name + 1)?;
        let ty = Spelling { wgsl, note: ty.note };
        let semantic = read_semantic(code, &mut end);
        let space = buffer.map(|buffer| buffer.0);
        (code.kind(name) == Kind::Identifier).then_some(Self {
            qualifiers,
            space,
            ty,
            name,
            semantic,
            end,
        })
    }

    fn has(&self, any_of: &str) -> bool {
        any_of.split(' ').any(|word| self.qualifiers.contains(&word))
    }

    fn keyword(&self, code: Code, scope: Scope) -> String {
        let mut value = (self.end..)
            .map(|at| code.kind(at))
            .take_while(|kind| !matches!(kind, Kind::Semicolon | Kind::End));
        let names_something = value.any(|kind| kind == Kind::Identifier);
        let is_handle = self.ty.wgsl.starts_with("texture_") || self.ty.wgsl.starts_with("sampler");
        match scope {
            // In a function, the `const` of C is for any value that does not change.
            Scope::Function if self.has("const let") && !self.has("static") && names_something => {
                "let".into()
            }
            _ if self.has("const constexpr let") => "const".into(),
            Scope::Function => "var".into(),
            _ if is_handle => format!("{BINDING} var"),
            _ if let Some(space) = self.space => format!("{BINDING} var<{space}>"),
            _ if self.has("uniform") => format!("{BINDING} var<uniform>"),
            _ if self.has("shared groupshared") => "var<workgroup>".into(),
            _ => "var<private>".into(),
        }
    }

    /// This declarator in WGSL, as a member or parameter.
    fn field(&self, code: Code, keeps_semantic: bool) -> String {
        let name = code.text(self.name);
        let ty = &self.ty.wgsl;
        match self.semantic.and_then(functions::attribute).filter(|_| keeps_semantic) {
            _ if self.has("out inout") => format!("{name}: ptr<function, {ty}>"),
            Some(attribute) => format!("{attribute} {name}: {ty}"),
            None => format!("{name}: {ty}"),
        }
    }
}
