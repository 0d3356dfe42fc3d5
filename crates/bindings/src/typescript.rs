//! TypeScript, for `@webgpu/types`.

mod data;
mod pipelines;
mod runtime;

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use crate::model::Model;
use crate::names::{self, Items, Rules, Scope};
use crate::text::Text;

/// The words that cannot name both a type and a constant, and the globals that the file uses.
static RESERVED: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    names::words(
        "abstract any arguments as asserts await bigint boolean break case catch class const continue
        debugger default delete do else enum eval export exports extends false finally for function
        globalThis if implements import in infer instanceof interface intrinsic is keyof let module never
        new null number object package private protected public readonly require return static string
        super switch symbol this throw true try type typeof undefined unique unknown var void while with
        yield Array ArrayBuffer ArrayBufferLike ArrayBufferView ArrayLike DataView Error Float32Array
        Float64Array Infinity Int16Array Int32Array Math NaN Number Object RangeError Readonly Record
        String Uint16Array Uint32Array isNaN",
    )
});

const ITEMS: Rules = Rules {
    spell: names::portable,
    is_reserved: |name| RESERVED.contains(name) || (name.starts_with("GPU") && !name.contains('_')),
};

/// Any word can name a property.
const PROPERTIES: Rules = Rules { spell: names::portable, is_reserved: |_| false };

/// An object that leaves such a property out still has it, from its prototype.
const OPTIONAL_PROPERTIES: Rules = Rules {
    spell: names::portable,
    is_reserved: |name| {
        matches!(name, "constructor" | "hasOwnProperty" | "isPrototypeOf" | "propertyIsEnumerable")
            || matches!(name, "toLocaleString" | "toString" | "valueOf")
    },
};

struct Writer<'m> {
    model: &'m Model,
    items: Items,
    /// For each struct, the names of its members and then of its tail.
    members: Vec<Vec<String>>,
    /// For each set of overrides, the names of its properties.
    overrides: Vec<Vec<String>>,
    /// The groups that WebGPU cannot describe.
    left_out: BTreeSet<usize>,
    /// What the file needs of the runtime.
    needs: BTreeSet<String>,
    out: Text,
}

pub(crate) fn write(model: &Model) -> String {
    let members = model.structs.iter().map(|it| {
        let names = it.members.iter().map(|member| &member.name);
        properties(PROPERTIES, names.chain(it.tail.iter().map(|tail| &tail.name)))
    });
    let overrides = model.overrides.iter();
    let overrides =
        overrides.map(|it| properties(OPTIONAL_PROPERTIES, it.list.iter().map(|it| &it.name)));
    let mut writer = Writer {
        model,
        items: Items::new(model, &mut Scope::new(ITEMS)),
        members: members.collect(),
        overrides: overrides.collect(),
        left_out: BTreeSet::new(),
        needs: BTreeSet::new(),
        out: Text::new("  "),
    };
    writer.constants();
    (0..model.overrides.len()).for_each(|index| writer.override_set(index));
    (0..model.structs.len()).for_each(|index| writer.structure(index));
    (0..model.groups.len()).for_each(|index| writer.group(index));
    (0..model.entry_points.len()).for_each(|index| writer.entry_point(index));
    let runtime = runtime::declarations(&writer.needs);
    let body = writer.out.finish();
    // A file that exports nothing would be no module.
    let body = if body.is_empty() { "export {};\n" } else { &body };
    format!("// Written by Chiaro from a shader. Do not edit.\n\n{runtime}{body}")
}

impl Writer<'_> {
    fn doc(&mut self, doc: &[String]) {
        // A word that starts with `@` would be a tag, and some tags steer the compiler or a bundler.
        self.out.block_comment(doc, |line| line.replace("*/", "*\\/").replace('@', "\\@"));
    }
}

fn properties<'n>(rules: Rules, names: impl Iterator<Item = &'n String>) -> Vec<String> {
    Scope::new(rules).claim_all(names.map(String::as_str))
}

fn quoted(text: &str) -> String {
    names::quoted(text, |code| format!("\\u{{{code:x}}}"))
}
