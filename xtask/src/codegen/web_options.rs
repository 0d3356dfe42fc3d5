//! The options file for TypeScript: its types for the npm package, and its keys for the playground's form.

use std::fmt::Write;

use anyhow::{Result, bail};

use super::options::{Key, code, keys};

/// The tables that the package reads. It cannot run glslang, or a pass alone.
fn tables(source: &str) -> Result<Vec<(&str, Vec<Key>)>> {
    let mut tables = Vec::new();
    for line in source.lines() {
        if let ["@", name, directory, ty] = line.split(' ').collect::<Vec<_>>()[..]
            && name != "glsl_in"
        {
            tables.push((name, keys(&code(directory)?, ty)?));
        }
    }
    Ok(tables)
}

pub(super) fn types(source: &str) -> Result<String> {
    let mut out = String::from(
        "import type { Binding } from \"./reflection.js\";\n\n\
         /** The options file of the command line, as an object. */\n\
         export interface OptionsFile {\n  version?: 1;\n",
    );
    for (table, keys) in tables(source)? {
        writeln!(out, "  {table}?: {{")?;
        for Key { name, ty, default, meaning } in keys {
            let default =
                default.map(|it| format!(" By default it is `{it}`.")).unwrap_or_default();
            writeln!(out, "    /** {meaning}{default} */\n    {name}?: {};", typescript(&ty)?)?;
        }
        out += "  };\n";
    }
    Ok(out + "}\n")
}

/// The type of the JSON that a Rust type is read from.
fn typescript(ty: &str) -> Result<String> {
    if let Some((outer, inner)) = ty.strip_suffix('>').and_then(|ty| ty.split_once('<')) {
        let last = typescript(inner.rsplit(", ").next().unwrap_or(inner))?;
        return Ok(match outer {
            "Option" => format!("{last} | null"),
            "Vec" | "BTreeSet" => format!("readonly {last}[]"),
            "BTreeMap" => format!("Readonly<Record<string, {last}>>"),
            _ => bail!("say what `{outer}` is in TypeScript"),
        });
    }
    Ok(match ty {
        "bool" => "boolean",
        "u32" => "number",
        "String" | "Version" | "System" => "string",
        "Vendor" => "string | number",
        "OverrideValue" => "number | boolean",
        "Slots" => "\"packed\" | \"binding\"",
        "DepthRange" => {
            "\"supplied\" | \"clamped_by_device\" | { fixed: readonly [number, number] }"
        }
        "Binding" => "Binding",
        "Move" | "SamplerMove" => "{ from: Binding; to: Binding }",
        "StorageFormat" => "{ binding: Binding; format: string }",
        "ArraySize" => "{ binding: Binding; size: number }",
        "Planes" => "{ texture: Binding; plane_1: Binding; params: Binding }",
        "MeshOutputs" | "PixelLocalOptions" | "VertexPulling" | "FirstSlots" => {
            "Readonly<Record<string, unknown>>"
        }
        _ => bail!("say what `{ty}` is in TypeScript"),
    }
    .into())
}

pub(super) fn form(source: &str) -> Result<String> {
    let tables = tables(source)?;
    let names: Vec<_> = tables.iter().map(|(name, _)| format!("\"{name}\"")).collect();
    let mut out = format!(
        "export interface OptionKey {{\n  key: string;\n  /** As Rust spells it. */\n  type: string;\n  \
         /** Only a `bool` has one here. */\n  default?: boolean;\n  meaning: string;\n}}\n\n\
         export const optionKeys: Record<{}, readonly OptionKey[]> = {{\n",
        names.join(" | ")
    );
    for (table, keys) in tables {
        writeln!(out, "  {table}: [")?;
        for Key { name, ty, default, meaning } in keys {
            let default = default.map(|it| format!(" default: {it},")).unwrap_or_default();
            let meaning = serde_json::to_string(&meaning)?;
            writeln!(
                out,
                "    {{ key: \"{name}\", type: \"{ty}\",{default} meaning: {meaning} }},"
            )?;
        }
        out += "  ],\n";
    }
    Ok(out + "};\n")
}
