//! WESL's own test suite, and Bevy's shaders against what the `wesl` crate links from them.

mod meaning;
mod trees;

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};
use chiaro::wesl::{File, Memory, Project};
use chiaro::{Options, ReadOptions, Shader};
use chiaro_wgsl_reader::wesl::Outline;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::cases::Variant;
use crate::compile;
use crate::runner::{Case, Runner, Suite};

pub(super) const SYNTAX: Suite = Suite {
    name: "wesl-syntax",
    summary: "the import statements of WESL's test suite parse, or do not",
    quick_sample: 1,
    run: |runner| runner.each(&load::<Statement>(runner, &["importSyntaxCases"])?, parses),
};

pub(super) const LINKING: Suite = Suite {
    name: "wesl-linking",
    summary: "the programs of WESL's test suite link to the expected tree",
    quick_sample: 1,
    run: |runner| {
        runner
            .each(&load::<Program>(runner, &["importCases", "conditionalTranslationCases"])?, links)
    },
};

pub(super) const BEVY: Suite = Suite {
    name: "wesl-bevy",
    summary: "Bevy's variants have the reflection and the code of their linked text",
    quick_sample: 1,
    run: |runner| runner.each(&Variant::all(runner)?, matches_linked_text),
};

#[derive(Deserialize)]
struct Statement {
    src: String,
    #[serde(default)]
    fails: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Program {
    name: String,
    wesl_src: BTreeMap<String, String>,
    expected_wgsl: String,
}

impl Case for Statement {
    fn id(&self) -> &str {
        self.src.lines().next().unwrap_or_default()
    }
}

impl Case for Program {
    fn id(&self) -> &str {
        &self.name
    }
}

fn load<T: DeserializeOwned>(runner: &Runner, files: &[&str]) -> Result<Vec<T>> {
    let Some(corpus) = &runner.corpus else { return Ok(Vec::new()) };
    let mut cases = Vec::new();
    for file in files {
        let text = std::fs::read_to_string(corpus.join("wesl").join(file).with_extension("json"))?;
        cases.extend(serde_json::from_str::<Vec<T>>(&text)?);
    }
    Ok(cases)
}

/// Many cases are no valid shaders, so they are linked and not checked.
fn outline(files: Memory, root: &str) -> Result<Outline> {
    let outline = Project::new(files).outline(
        "package::main",
        File::new("main.wgsl", root),
        &ReadOptions::default(),
    );
    outline.map_err(|errors| anyhow!("{}", compile::first_error(&errors)))
}

fn parses(case: &Statement) -> Result<()> {
    let outcome = outline(Memory::default(), &case.src);
    ensure!(!(case.fails && outcome.is_ok()), "it is accepted");
    if case.fails { Ok(()) } else { outcome.map(drop) }
}

fn links(case: &Program) -> Result<()> {
    let files = case
        .wesl_src
        .iter()
        .fold(Memory::default(), |files, (path, text)| files.with_file(path, text));
    let root = case.wesl_src.get("./main.wgsl").ok_or(anyhow!("the case has no root"))?;
    let ours = trees::without_names(&outline(files, root)?);
    let expected = trees::without_names(&outline(Memory::default(), &case.expected_wgsl)?);
    ensure!(ours == expected, "the trees differ\n{ours:#?}\n{expected:#?}");
    Ok(())
}

fn matches_linked_text(variant: &Variant) -> Result<()> {
    let text = format!("{}\n{}", variant.linked, compile::WGPU_DIALECT);
    let [ours, theirs] =
        [Shader::from_module(variant.link()?)?, Shader::from_module(compile::parse(&text)?)?];
    let mut entries: Vec<_> =
        ours.module().entry_points().map(|it| ours.module().function_name(it)).collect();
    let mut expected = variant.entries.clone();
    entries.sort_unstable();
    expected.sort_unstable();
    ensure!(entries == expected, "the entry points are {entries:?}");
    for name in entries {
        let [found, wanted] = [&ours, &theirs].map(|shader| interface(shader, name));
        let (found, wanted) = (found?, wanted?);
        ensure!(found == wanted, "the reflection of `{name}` differs\n{found}\n{wanted}");
        let [found, wanted] =
            [&ours, &theirs].map(|shader| meaning::of_entry_point(shader.module(), name));
        ensure!(found == wanted, "the code of `{name}` differs");
    }
    Ok(())
}

/// The reflection of one entry point, without the names that the `wesl` crate changes.
fn interface(shader: &Shader, name: &str) -> Result<Value> {
    let mut json =
        serde_json::to_value(shader.reflect(&Options::default().with_entry_point(name))?)?;
    let mut entry = json["entryPoints"][0].take();
    for resource in entry["bindings"].as_array_mut().into_iter().flatten() {
        // The layout of its type is a part of the code's meaning.
        (resource["name"], resource["type"]) = (Value::Null, Value::Null);
    }
    for list in ["bindings", "textureSamplerPairs"] {
        entry[list]
            .as_array_mut()
            .ok_or(anyhow!("there is no `{list}`"))?
            .sort_by_key(Value::to_string);
    }
    Ok(entry)
}
