//! Static tables, written from small definition files and checked in.

mod builtins;
mod options;
mod passes;
mod reserved;
mod web_options;
mod wgsl_words;

use std::fs;

use anyhow::{Context, Result};

use crate::root;

/// A definition file, the file that is generated from it, and the function that generates it.
type Table = (&'static str, &'static str, fn(&str) -> Result<String>);

const TABLES: &[Table] = &[
    ("crates/cli/options.def", "docs/options.md", options::generate),
    ("crates/cli/options.def", "npm/src/options-file.ts", web_options::types),
    ("crates/cli/options.def", "playground/src/option-keys.ts", web_options::form),
    ("crates/cli/passes.def", "docs/passes.md", passes::generate),
    ("crates/ir/builtins.def", "crates/ir/src/builtin/table.rs", builtins::generate),
    (
        "crates/frontends/wgsl/words.def",
        "crates/frontends/wgsl/src/lexer/words.rs",
        wgsl_words::generate,
    ),
    (
        "crates/backends/glsl/reserved.def",
        "crates/backends/glsl/src/reserved.rs",
        reserved::generate,
    ),
    (
        "crates/backends/hlsl/reserved.def",
        "crates/backends/hlsl/src/reserved.rs",
        reserved::generate,
    ),
    ("crates/backends/msl/reserved.def", "crates/backends/msl/src/reserved.rs", reserved::generate),
    (
        "crates/frontends/wgsl/words.def",
        "crates/backends/wgsl/src/reserved.rs",
        reserved::generate_wgsl,
    ),
];

pub(crate) fn run() -> Result<()> {
    for table in TABLES {
        let (path, text) = (root().join(table.1), generate(table)?);
        // A file that is up to date is not written, so that it causes no rebuild.
        if fs::read_to_string(&path).ok().as_ref() != Some(&text) {
            fs::write(&path, text).with_context(|| format!("cannot write {}", table.1))?;
            println!("wrote {}", table.1);
        }
    }
    // Helpers that are written in WGSL go through the front end, which needs the tables above, so
    // they come last. Their test rewrites their IR when `CHIARO_CODEGEN` is set.
    let mut cargo = std::process::Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args([
        "test",
        "--quiet",
        "-p",
        "chiaro-multiplanar-external-texture",
        "--test",
        "pass",
        "the_ir_is_fresh",
    ]);
    crate::execute(cargo.current_dir(root()).env("CHIARO_CODEGEN", "1"))
}

fn generate(&(definition, output, generate): &Table) -> Result<String> {
    let source = fs::read_to_string(root().join(definition))
        .with_context(|| format!("cannot read {definition}"))?;
    let body = generate(&source).with_context(|| format!("in {definition}"))?;
    let notice = format!("Written by `cargo xtask codegen` from {definition}. Do not edit.");
    if output.ends_with(".md") {
        Ok(format!("<!-- {notice} -->\n\n{body}"))
    } else {
        Ok(format!("// {notice}\n\n{body}"))
    }
}

/// The lines of a definition file that are neither blank nor comments.
fn lines(source: &str) -> impl Iterator<Item = &str> {
    source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The names of the folders in a folder of the workspace, sorted.
fn folders(parent: &str) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in root().join(parent).read_dir()? {
        let entry = entry?;
        if entry.path().is_dir() {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    names.sort();
    Ok(names)
}

/// Turns a name such as `textureLoad` or `texture_load` into that of an enum variant,
/// `TextureLoad`.
pub(crate) fn variant(name: &str) -> String {
    let words = name.split(['_', '-']).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

#[test]
fn tables_are_fresh() {
    for table in TABLES {
        let stored = fs::read_to_string(root().join(table.1)).unwrap().replace("\r\n", "\n");
        assert!(
            stored == generate(table).unwrap(),
            "{} is stale: run `cargo xtask codegen`",
            table.1
        );
    }
}
