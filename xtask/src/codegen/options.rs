//! docs/options.md, from the documentation of the options' own types.
//!
//! In the definition file, a line `@ TABLE DIRECTORY TYPE` stands for a table of that type's fields.
//! `@ passes` stands for one such line for each pass that has options.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result};

use crate::root;

pub(super) fn generate(source: &str) -> Result<String> {
    let mut out = String::new();
    for line in source.lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["@", "passes"] => {
                for name in super::folders("crates/transforms")? {
                    let code = code(&format!("crates/transforms/{name}"))?;
                    let ty = code
                        .split("impl Transform for ")
                        .nth(1)
                        .and_then(|rest| rest.split(' ').next())
                        .context("no pass")?;
                    out += &table(&format!("passes.{name}"), &code, ty)?;
                }
            }
            ["@", name, directory, ty] => out += &table(name, &code(directory)?, ty)?,
            _ => writeln!(out, "{line}")?,
        }
    }
    Ok(out.trim_end().to_owned() + "\n")
}

fn sorted(directory: &std::path::Path) -> Result<Vec<std::path::PathBuf>> {
    let mut paths =
        directory.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The text of all files directly in a crate's `src`, joined together.
pub(super) fn code(directory: &str) -> Result<String> {
    sorted(&root().join(directory).join("src"))?
        .iter()
        .filter(|path| path.is_file())
        .map(|path| Ok(fs::read_to_string(path)?))
        .collect()
}

/// Writes the Markdown table `name` for the fields of the struct `ty` in `code`. It is empty if the
/// struct has no options.
fn table(name: &str, code: &str, ty: &str) -> Result<String> {
    let mut rows = String::new();
    for Key { name, ty, default, meaning } in keys(code, ty)? {
        let kind = default.map_or(format!("`{ty}`"), |is_on| format!("`{is_on}` by default"));
        writeln!(rows, "| `{name}` | {kind} | {meaning} |")?;
    }
    Ok(if rows.is_empty() {
        rows
    } else {
        format!("### `[{name}]`\n\n| Key | Value | Meaning |\n|---|---|---|\n{rows}\n")
    })
}

/// One key of a table.
pub(super) struct Key {
    pub(super) name: String,
    /// As Rust spells it.
    pub(super) ty: String,
    /// It is `None` unless the type is `bool`.
    pub(super) default: Option<bool>,
    pub(super) meaning: String,
}

/// The fields of the struct `ty` in `code` that a file can set.
pub(super) fn keys(code: &str, ty: &str) -> Result<Vec<Key>> {
    let after = |start: &str| {
        code.split_once(start)
            .map(|(_, rest)| rest.lines().take_while(|line| !line.trim().starts_with('}')))
    };
    let (mut keys, mut doc, mut is_skipped) = (Vec::new(), String::new(), false);
    for line in after(&format!("pub struct {ty} {{"))
        .with_context(|| format!("no struct `{ty}`"))?
        .map(str::trim)
    {
        is_skipped |= line.contains("serde(skip)");
        doc.extend(line.strip_prefix("///"));
        let Some((field, field_type)) =
            line.strip_prefix("pub ").and_then(|rest| rest.trim_end_matches(',').split_once(": "))
        else {
            continue;
        };
        let is_on = || {
            after(&format!("impl Default for {ty} ")).is_some_and(|mut lines| {
                lines.any(|line| line.contains(&format!(" {field}: true")))
            })
        };
        let meaning = std::mem::take(&mut doc).trim().replace("[`", "`").replace("`]", "`");
        if !std::mem::take(&mut is_skipped) {
            let default = (field_type == "bool").then(is_on);
            keys.push(Key { name: field.into(), ty: field_type.into(), default, meaning });
        }
    }
    Ok(keys)
}
