//! A header that is valid as C11 and as C++17.
//!
//! It has only types and macros, since a compiler warns of an unused constant or function.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use chiaro_ir::{Literal, Scalar};

use crate::model::{Datum, Fallback, Field, Model, Type};
use crate::names::{self, Rules, Scope};
use crate::text::{Text, commas, emit};

/// The keywords of both languages up to C23 and C++23, and the macros and types of common headers.
static RESERVED: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    names::words(
        "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await
        co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype
        default delete do double dynamic_cast else enum explicit export extern false float for friend goto
        if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private
        protected public register reinterpret_cast requires restrict return short signed sizeof static
        static_assert static_cast struct switch template this thread_local throw true try typedef typeid
        typename typeof typeof_unqual union unsigned using virtual void volatile while xor xor_eq
        EOF I INFINITY NAN NDEBUG NULL assert complex errno far i386 imaginary interface linux near
        noreturn offsetof small std stderr stdin stdout unix unreachable",
    )
});

const RULES: Rules = Rules { spell: names::portable, is_reserved };

fn is_reserved(name: &str) -> bool {
    let has = |starts: &[&str], ends: &[&str]| {
        starts.iter().any(|it| name.starts_with(it)) && ends.iter().any(|it| name.ends_with(it))
    };
    let limits = ["INT", "UINT", "PTRDIFF", "SIG_ATOMIC", "SIZE", "WCHAR", "WINT"];
    let types = ["int", "uint", "char", "wchar", "size", "ptrdiff", "max_align", "nullptr"];
    RESERVED.contains(name)
        || has(&limits, &["_MIN", "_MAX", "_WIDTH", "_C"])
        || has(&types, &["_t"])
}

struct Writer<'m> {
    model: &'m Model,
    prefix: String,
    /// The types and the macros.
    scope: Scope<'static>,
    structs: Vec<String>,
    /// For each struct with a tail, the name of its elements' type.
    elements: HashMap<usize, String>,
    out: Text,
}

pub(crate) fn write(model: &Model, prefix: &str) -> String {
    let prefix = if prefix.is_empty() { String::new() } else { format!("{prefix}_") };
    let mut scope = Scope::new(RULES);
    let own =
        model.structs.iter().map(|it| &it.name).chain(model.constants.iter().map(|it| &it.name));
    let own: Vec<_> = own.map(|name| format!("{prefix}{name}")).collect();
    let mut structs = scope.claim_all(own.iter().map(String::as_str));
    let constants = structs.split_off(model.structs.len());

    // A macro replaces a member of its name, so all macros are named before any member. They come
    // first in the file too, where the types that they name need not be known yet.
    let mut writer =
        Writer { model, prefix, scope, structs, elements: HashMap::new(), out: Text::new("    ") };
    writer.constants(&constants);
    writer.slots();
    writer.entry_points();
    (0..model.structs.len()).for_each(|index| writer.numbers_of_struct(index));
    (0..model.structs.len()).for_each(|index| writer.structure(index));
    let body = writer.out.finish();

    // With a guard made of the text, two headers that differ cannot hide each other.
    let guard = format!("CHIARO_BINDINGS_{:016X}", checksum(&body));
    format!(
        "/* Written by Chiaro from a shader. Do not edit. */\n\n#ifndef {guard}\n#define {guard}\n\n\
         #include <assert.h>\n#include <stddef.h>\n#include <stdint.h>\n\n{}\n\n#endif\n",
        body.trim()
    )
}

/// FNV-1a, which unlike the standard library's hash stays the same from release to release.
fn checksum(text: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

impl Writer<'_> {
    fn doc(&mut self, doc: &[String]) {
        // `??/` is a trigraph for a backslash, which could join lines.
        self.out.block_comment(doc, |line| {
            line.replace("*/", "* /").replace("/*", "/ *").replace("??/", "?? /")
        });
    }

    /// Defines a macro that is named for `owner`, and returns its name.
    fn define(&mut self, owner: &str, suffix: &str, value: impl std::fmt::Display) -> String {
        let name = self.scope.claim(&format!("{}{owner}_{suffix}", self.prefix));
        self.out.line(&format!("#define {name} {value}"));
        name
    }

    fn constants(&mut self, names: &[String]) {
        for (constant, name) in self.model.constants.iter().zip(names) {
            match &constant.value {
                Ok((ty, datum)) => {
                    self.doc(&constant.doc);
                    self.out.line(&format!("#define {name} {}", self.datum(ty, datum)));
                }
                Err(why) => emit!(self.out, "/* {name} is left out, as {why}. */"),
            }
        }
        for it in self.model.overrides.iter().flat_map(|set| &set.list) {
            self.out.gap();
            self.doc(&it.doc);
            self.define(&it.name, "KEY", quoted(&it.key()));
            if let Some(id) = it.id {
                self.define(&it.name, "ID", format!("{id}u"));
            }
            if let Fallback::Value(number) = it.fallback
                && number.to_f64().is_finite()
            {
                self.define(&it.name, "DEFAULT", literal(number));
            }
        }
    }

    /// A number, or an initializer in braces.
    fn datum(&self, ty: &Type, datum: &Datum) -> String {
        let parts = match (datum, ty) {
            (Datum::Scalar(number), _) => return literal(*number),
            (Datum::Parts(parts), Type::Struct(index)) => {
                let it = &self.model.structs[*index];
                commas(it.fields().into_iter().map(|field| match field {
                    Field::Member(at) => self.datum(&it.members[at].ty, &parts[at]),
                    Field::Padding(_) => "{0}".into(),
                }))
            }
            (Datum::Parts(parts), _) => commas(parts.iter().map(|it| self.datum(ty.element(), it))),
        };
        format!("{{{parts}}}")
    }

    fn slots(&mut self) {
        // Both files of a pipeline may declare the same resource.
        let mut seen = HashSet::new();
        for it in self.model.variables.iter().filter(|it| seen.insert((&it.name, it.binding))) {
            self.out.gap();
            self.doc(&it.doc);
            self.define(&it.name, "GROUP", format!("{}u", it.binding.group));
            self.define(&it.name, "BINDING", format!("{}u", it.binding.binding));
        }
    }

    fn entry_points(&mut self) {
        for entry in &self.model.entry_points {
            self.out.gap();
            self.doc(&entry.doc);
            self.define(&entry.label, "ENTRY_POINT", quoted(&entry.name));
            for (axis, count) in
                ['X', 'Y', 'Z'].iter().zip(entry.fixed_size().into_iter().flatten())
            {
                self.define(&entry.label, &format!("WORKGROUP_SIZE_{axis}"), format!("{count}u"));
            }
            for (slot, (name, _)) in entry.buffers.iter().enumerate() {
                self.define(&entry.label, &format!("{name}_SLOT"), format!("{slot}u"));
            }
        }
    }

    /// The locations of a struct's attributes, and the place of its tail.
    fn numbers_of_struct(&mut self, index: usize) {
        let it = &self.model.structs[index];
        self.out.gap();
        for attribute in &it.attributes {
            let suffix = format!("{}_LOCATION", it.members[attribute.member].name);
            self.define(&it.name, &suffix, format!("{}u", attribute.location));
        }
        let Some(tail) = &it.tail else { return };
        let owner = format!("{}_{}", it.name, tail.name);
        self.doc(&tail.doc);
        let offset = self.define(&owner, "OFFSET", format!("{}u", it.size));
        let stride = self.define(&owner, "STRIDE", format!("{}u", tail.stride));
        let name = self.scope.claim(&format!("{}{}_SIZE", self.prefix, it.name));
        let count = Scope::within(&self.scope).claim("count");
        let size = format!("(({offset} + (uint64_t)({count}) * {stride} + 3u) / 4u * 4u)");
        let least = tail.min_size;
        emit!(
            self.out,
            "/** The bytes of a buffer with so many elements. It is never too small to bind. */
            #define {name}({count}) ({size} < {least}u ? {least}u : {size})"
        );
        let element = self.scope.claim(&format!("{}{owner}_Element", self.prefix));
        self.elements.insert(index, element);
    }

    fn structure(&mut self, index: usize) {
        let (it, name) = (&self.model.structs[index], self.structs[index].clone());
        // C has no empty structs, and C++ has no flexible array members.
        if !it.members.is_empty() {
            let mut scope = Scope::within(&self.scope);
            let members = scope.claim_all(it.members.iter().map(|member| member.name.as_str()));
            let gaps = it.fields().len() - members.len();
            let gaps: Vec<_> =
                (0..gaps).map(|count| scope.claim(&format!("_pad{count}"))).collect();
            let mut gaps = gaps.into_iter();
            self.out.gap();
            it.packing().inspect(|align| emit!(self.out, "#pragma pack(push, {align})"));
            self.doc(&it.doc);
            emit!(self.out, "typedef struct {name} {{");
            for field in it.fields() {
                match field {
                    Field::Member(at) => {
                        self.doc(&it.members[at].doc);
                        emit!(self.out, "{};", self.declaration(&it.members[at].ty, &members[at]));
                    }
                    Field::Padding(size) => {
                        emit!(self.out, "uint8_t {}[{size}];", gaps.next().unwrap_or_default());
                    }
                }
            }
            emit!(self.out, "}} {name};");
            it.packing().inspect(|_| emit!(self.out, "#pragma pack(pop)"));
            self.assert(&format!("sizeof({name})"), it.size);
            for (member, field) in it.members.iter().zip(&members) {
                self.assert(&format!("offsetof({name}, {field})"), member.offset);
            }
        }
        if let (Some(tail), Some(element)) = (&it.tail, self.elements.remove(&index)) {
            emit!(self.out, "\ntypedef {};", self.declaration(&tail.element, &element));
            self.assert(&format!("sizeof({element})"), tail.stride);
        }
    }

    fn assert(&mut self, measure: &str, bytes: u32) {
        emit!(
            self.out,
            "static_assert({measure} == {bytes}u, \"the layout differs from the shader's\");"
        );
    }

    fn declaration(&self, ty: &Type, name: &str) -> String {
        match ty {
            Type::Scalar(scalar) => format!("{} {name}", scalar_type(*scalar)),
            Type::List(_, element, count) => self.declaration(element, &format!("{name}[{count}]")),
            Type::Struct(index) => format!("{} {name}", self.structs[*index]),
        }
    }
}

/// Neither language has a 16-bit float, so an `f16` is its bits.
fn scalar_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::F32 => "float",
        Scalar::F64 | Scalar::AbstractFloat => "double",
        Scalar::I16 => "int16_t",
        Scalar::I32 => "int32_t",
        Scalar::I64 | Scalar::AbstractInt => "int64_t",
        Scalar::U16 | Scalar::F16 => "uint16_t",
        Scalar::U32 | Scalar::Bool => "uint32_t",
        Scalar::U64 => "uint64_t",
    }
}

fn literal(number: Literal) -> String {
    let text = match number {
        Literal::Bool(value) => u8::from(value).to_string(),
        Literal::F16(_) => format!("0x{:04x}u", number.to_bits()),
        Literal::F32(value) => format!("{value:?}f"),
        Literal::F64(value) | Literal::AbstractFloat(value) => format!("{value:?}"),
        // The least number has no literal, as the sign is an operator.
        Literal::I32(i32::MIN) => "INT32_MIN".into(),
        Literal::I64(i64::MIN) => "INT64_MIN".into(),
        Literal::I16(value) => value.to_string(),
        Literal::I32(value) => value.to_string(),
        Literal::I64(value) | Literal::AbstractInt(value) => format!("{value}ll"),
        Literal::U16(value) => format!("{value}u"),
        Literal::U32(value) => format!("{value}u"),
        Literal::U64(value) => format!("{value}ull"),
    };
    if text.starts_with('-') { format!("({text})") } else { text }
}

/// A string of the text's UTF-8, whatever encoding the compiler takes the file to have.
fn quoted(text: &str) -> String {
    let spell = |byte: u8| match byte.is_ascii_alphanumeric() || byte == b'_' {
        true => char::from(byte).into(),
        false => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(spell).collect::<String>())
}
