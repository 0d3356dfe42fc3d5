//! Rust, for wgpu 31, `bytemuck` and `half`.

mod constants;
mod docs;
mod entry_points;
mod groups;
mod structs;

use std::collections::HashSet;
use std::sync::LazyLock;

use chiaro_ir::Scalar;

use crate::model::{Model, Type};
use crate::names::{self, Items, Rules, Scope};
use crate::text::{Text, emit};

/// All declarations lie in one module, so that one attribute covers them. A file for `include!` cannot
/// have an attribute of its own.
const START: &str = "// Written by Chiaro from a shader. Do not edit.

    #[allow(unused_imports)]
    pub use self::generated::*;

    // The names and comments are the shader's, and a program need not use them all.
    #[allow(dead_code, missing_docs, nonstandard_style, unreachable_pub)]
    #[allow(clippy::approx_constant, clippy::excessive_precision, clippy::large_const_arrays)]
    #[allow(clippy::disallowed_names, clippy::just_underscores_and_digits, clippy::upper_case_acronyms)]
    #[allow(clippy::duplicate_underscore_argument, clippy::module_inception, clippy::wrong_self_convention)]
    #[allow(clippy::doc_lazy_continuation, clippy::empty_docs, clippy::too_many_arguments, clippy::type_complexity)]
    #[rustfmt::skip]
    mod generated {";

static KEYWORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    names::words(
        "Self abstract as async await become box break const continue crate do dyn else enum extern false
        final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self
        static struct super trait true try type typeof unsafe unsized use virtual where while yield",
    )
});

/// What the generated code names, and `bytemuck`'s macros with it.
static IN_USE: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    names::words(
        "Default Option PartialEq TypeWithoutPadding Vec bool bytemuck core f32 f64 generated half i16
        i32 i64 std str u8 u16 u32 u64 usize wgpu",
    )
});

const ITEMS: Rules =
    Rules { spell, is_reserved: |name| KEYWORDS.contains(name) || IN_USE.contains(name) };

/// Fields are also parameters, where the variants of the prelude would be patterns.
const VALUES: Rules = Rules {
    spell,
    is_reserved: |name| KEYWORDS.contains(name) || matches!(name, "Some" | "None" | "Ok" | "Err"),
};

struct Writer<'m> {
    model: &'m Model,
    items: Items,
    /// The trait of the passes that take bind groups.
    pass_trait: String,
    /// For each struct, the names of its members and then of its tail.
    members: Vec<Vec<String>>,
    /// For each set of overrides, the names of its fields.
    overrides: Vec<Vec<String>>,
    out: Text,
}

pub(crate) fn write(model: &Model) -> String {
    let mut scope = Scope::new(ITEMS);
    let members = model.structs.iter().map(|it| {
        let names = it.members.iter().map(|member| &member.name);
        value_names(names.chain(it.tail.iter().map(|tail| &tail.name)))
    });
    let overrides = model.overrides.iter().map(|it| value_names(it.list.iter().map(|it| &it.name)));
    let mut writer = Writer {
        model,
        items: Items::new(model, &mut scope),
        pass_trait: scope.claim("SetBindGroup"),
        members: members.collect(),
        overrides: overrides.collect(),
        out: Text::new("    "),
    };
    writer.out.code(START);
    writer.constants();
    (0..model.overrides.len()).for_each(|index| writer.override_set(index));
    (0..model.structs.len()).for_each(|index| writer.structure(index));
    writer.groups();
    (0..model.entry_points.len()).for_each(|index| writer.entry_point(index));
    emit!(writer.out, "}}");
    writer.out.finish()
}

impl Writer<'_> {
    fn doc(&mut self, doc: &[String]) {
        docs::markdown(doc).iter().for_each(|line| self.out.line(&format!("/// {line}")));
    }

    /// A type as a buffer holds it. `path` leads to the structs.
    fn stored(&self, ty: &Type, path: &str) -> String {
        match ty {
            Type::Scalar(scalar) => scalar_type(*scalar).into(),
            Type::List(_, element, count) => format!("[{}; {count}]", self.stored(element, path)),
            Type::Struct(index) => format!("{path}{}", self.items.structs[*index]),
        }
    }

    /// A type as a program gives it: without the padding of elements and columns.
    fn plain(&self, ty: &Type) -> String {
        match (ty, self.model.within_padding(ty)) {
            (_, Some(inner)) => self.plain(inner),
            (Type::List(_, element, count), _) => format!("[{}; {count}]", self.plain(element)),
            (Type::Scalar(_) | Type::Struct(_), None) => self.stored(ty, ""),
        }
    }
}

fn value_names<'n>(names: impl Iterator<Item = &'n String>) -> Vec<String> {
    Scope::new(VALUES).claim_all(names.map(String::as_str))
}

fn scalar_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::F16 => "half::f16",
        Scalar::F32 => "f32",
        Scalar::F64 | Scalar::AbstractFloat => "f64",
        Scalar::I16 => "i16",
        Scalar::I32 => "i32",
        Scalar::I64 | Scalar::AbstractInt => "i64",
        Scalar::U16 => "u16",
        Scalar::U32 => "u32",
        Scalar::U64 => "u64",
    }
}

/// rustc warns of a lone `α` or `ρ`, as it looks like a Latin letter, and only a whole crate can allow
/// that. So Greek letters are spelled out.
fn spell(name: &str) -> String {
    const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi \
        omicron pi rho sigma sigma tau upsilon phi chi psi omega";
    let word = |c, first| GREEK.split(' ').nth(c as usize - first as usize).unwrap_or_default();
    let letter = |c| match c {
        'α'..='ω' => word(c, 'α').into(),
        'Α'..='Ω' => names::pascal_case(word(c, 'Α')),
        _ => String::from(c),
    };
    names::portable(name).chars().map(letter).collect()
}

fn quoted(text: &str) -> String {
    names::quoted(text, |code| format!("\\u{{{code:x}}}"))
}
