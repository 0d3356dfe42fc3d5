//! The bindings of real shaders build without a warning.

mod pipelines;
mod values;

use anyhow::{Result, anyhow, ensure};
use chiaro::bindings::{Language, Options};
use chiaro::{Dialect, ReadOptions};

pub(super) use self::pipelines::{DAWN, WGPU};
pub(super) use self::values::{C_VALUES, RUST_VALUES, TYPESCRIPT_VALUES};
use crate::cases::{Shader, Variant};
use crate::compile;
use crate::harness::hosts::{c, rust, typescript};
use crate::runner::{Results, Runner, Suite, Verdict};

pub(super) const RUST: Suite = Suite {
    name: "bindings-rust",
    summary: "rustc and clippy accept the Rust bindings of real shaders",
    quick_sample: 4,
    run: |runner| build(runner, Language::Rust, rust::check, ("[u8; 12]", "[u8; 8]")),
};

pub(super) const TYPESCRIPT: Suite = Suite {
    name: "bindings-typescript",
    summary: "tsc --strict accepts the TypeScript bindings of real shaders",
    quick_sample: 4,
    run: |runner| build(runner, Language::TypeScript, typescript::check, ("\"2d\"", "\"4d\"")),
};

pub(super) const C: Suite = Suite {
    name: "bindings-c",
    summary: "clang accepts the C bindings of real shaders, as C11 and as C++17",
    quick_sample: 4,
    run: |runner| build(runner, Language::C, c::check, ("_pad0[12]", "_pad0[8]")),
};

type Checker = fn(&[&str]) -> Result<Vec<Option<String>>>;

/// `planted` is a piece of the bindings of `scene.wgsl`, and a wrong one that the checker must refuse.
fn build(
    runner: &Runner,
    language: Language,
    check: Checker,
    planted: (&str, &str),
) -> Result<Results> {
    let scene = std::fs::read_to_string(crate::root().join("tests/bindings/scene.wgsl"))?;
    let wrong = generate(&scene, language, "")?.replace(planted.0, planted.1);
    ensure!(check(&[&wrong])?[0].is_some(), "the checker accepts a planted fault");

    let mut shaders =
        Shader::load(crate::root(), &["tests/bindings", "tests/extensions/features"])?;
    if let Some(corpus) = &runner.corpus {
        shaders.extend(Shader::load(corpus, &["samples", "bench"])?);
    }
    shaders.extend(crate::cases::binaries(runner, "bench/spirv")?);
    shaders.extend(Shader::engines(runner)?);
    // Cargo builds one program at a time, and the other checkers are slow to start.
    runner.batches(&shaders, usize::MAX, |batch| {
        let texts: Vec<_> = batch.iter().map(|it| generate(&it.wgsl, language, "")).collect();
        let written: Vec<_> = texts.iter().map(|text| text.as_deref().unwrap_or("")).collect();
        let verdicts = texts.iter().zip(check(&written)?).map(|found| match found {
            (Err(error), _) => Verdict::Fail(format!("{error:#}")),
            (Ok(_), Some(complaint)) => Verdict::Fail(complaint),
            (Ok(_), None) => Verdict::Pass,
        });
        Ok(verdicts.collect())
    })
}

fn generate(source: &str, language: Language, prefix: &str) -> Result<String> {
    let spelling = Options::default().with_prefix(prefix);
    Ok(read(source)?.bindings(language, &spelling, &Default::default())?)
}

/// Like [`compile::parse`], with the constants and the comments.
fn read(source: &str) -> Result<chiaro::Shader> {
    let options = ReadOptions::default().with_declarations(true);
    if let Some(parsed) = crate::readers::read(source) {
        return Ok(chiaro::Shader::from_module(parsed?.module)?);
    }
    if let Some(linked) = Variant::link_source(source, options.clone()) {
        return Ok(chiaro::Shader::from_module(linked?)?);
    }
    let dialect = if compile::is_in_wgpu_dialect(source) { Dialect::Wgpu } else { Dialect::WebGpu };
    chiaro::Shader::from_wgsl_with(source, &options.with_dialect(dialect))
        .map_err(|error| anyhow!("{}", compile::first_error(error.diagnostics())))
}
