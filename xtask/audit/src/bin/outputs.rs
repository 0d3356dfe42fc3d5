//! `cargo xtask outputs [CORPUS]`: a hash of everything that Chiaro makes of each shader in the corpus.
//!
//! Run it before and after a change, and compare the two lists with `diff`.

use std::fmt::Write as _;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use chiaro::ir::{Op, Stage};
use chiaro::{Error, Options, Shader, Target};
use rayon::prelude::*;
use walkdir::WalkDir;

/// One shader of the corpus.
struct Case {
    name: String,
    input: Input,
}

type Product = Result<Vec<u8>, Error>;

enum Input {
    Wgsl(String),
    Glsl(String, Stage, PathBuf),
    Spirv(Vec<u8>),
}

fn main() -> Result<()> {
    let corpus = PathBuf::from(std::env::args().nth(1).unwrap_or("../shared/corpus".into()));
    let mut cases = Vec::new();
    for entry in WalkDir::new(&corpus).sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.strip_prefix(&corpus)?.display().to_string();
        let inputs = read(&path)?.into_iter().enumerate();
        cases.extend(inputs.map(|(at, input)| Case { name: format!("{name}:{}", at + 1), input }));
    }
    ensure!(!cases.is_empty(), "{} has no shaders", corpus.display());
    let lines = cases.par_iter().map(line).collect::<Result<String>>()?;
    Ok(std::io::stdout().write_all(lines.as_bytes())?)
}

/// The shaders in a file.
fn read(path: &Path) -> Result<Vec<Input>> {
    let text = || std::fs::read_to_string(path);
    Ok(match path.extension().and_then(|extension| extension.to_str()) {
        Some("wgsl") => vec![Input::Wgsl(text()?)],
        Some("vert") => vec![Input::Glsl(text()?, Stage::Vertex, path.into())],
        Some("frag") => vec![Input::Glsl(text()?, Stage::Fragment, path.into())],
        Some("comp") => vec![Input::Glsl(text()?, Stage::Compute, path.into())],
        Some("spv") => vec![Input::Spirv(std::fs::read(path)?)],
        Some("gz") if path.to_string_lossy().ends_with(".jsonl.gz") => read_records(path)?,
        _ => Vec::new(),
    })
}

fn read_records(path: &Path) -> Result<Vec<Input>> {
    let file = flate2::read::MultiGzDecoder::new(std::fs::File::open(path)?);
    let mut inputs = Vec::new();
    for line in std::io::read_to_string(file)?.lines() {
        let record: serde_json::Value = serde_json::from_str(line)?;
        let source = record["wgsl"].as_str().or(record["linked"].as_str());
        inputs.extend(source.map(|source| Input::Wgsl(source.to_owned())));
    }
    Ok(inputs)
}

/// The case's name, and the name and hash of each product.
fn line(case: &Case) -> Result<String> {
    let (shader, source) = match &case.input {
        Input::Wgsl(source) => (Shader::from_wgsl(source), source.as_str()),
        Input::Glsl(source, stage, path) => {
            let options = chiaro::glsl_in::Options::default().with_path(path);
            (Shader::from_glsl_with(source, *stage, &options), source.as_str())
        }
        Input::Spirv(bytes) => (Shader::from_spirv(bytes), ""),
    };
    let mut line = case.name.clone();
    let mut add = |name: &str, product: Product| {
        let mut hasher = DefaultHasher::new();
        let sign = if product.is_ok() { '=' } else { '!' };
        product.unwrap_or_else(|error| error.render("", source).into()).hash(&mut hasher);
        _ = write!(line, " {name}{sign}{:016x}", hasher.finish());
    };
    match shader {
        Ok(shader) => products(&shader, source, &mut add),
        Err(error) if error.is_io() => return Err(error.into()),
        Err(error) => add("read", Err(error)),
    }
    Ok(line + "\n")
}

fn products(shader: &Shader, source: &str, add: &mut dyn FnMut(&str, Product)) {
    let warnings: String = shader.warnings().iter().map(|it| it.render("", source)).collect();
    add("read", Ok(format!("{warnings}{}", shader.module()).into()));

    let options = with_overrides(shader);
    add("reflection", shader.reflect(&options).map(|it| json(serde_json::to_vec(&it))));
    add("naga", shader.clone().into_naga31(&options).map(|it| format!("{it:?}").into()));

    let mut other = options.clone().with_debug("shader", source);
    other.wgsl.minify = true;
    let module = shader.module();
    for &target in Target::ALL {
        let compile = |options: &Options| {
            let output = shader.compile(target, options)?;
            Ok([&*output.to_bytes(), &json(serde_json::to_vec(&output))].concat())
        };
        for options in [&options, &other] {
            add(target.name(), compile(options));
            if module.entry_points().count() > 1 {
                for name in module.entry_points().map(|entry| module.function_name(entry)) {
                    add(target.name(), compile(&options.clone().with_entry_point(name)));
                }
            }
        }
    }
}

fn json(bytes: serde_json::Result<Vec<u8>>) -> Vec<u8> {
    bytes.expect("outputs have only strings as keys")
}

/// Gives 1 to each override that has no default.
fn with_overrides(shader: &Shader) -> Options {
    let (module, mut options) = (shader.module(), Options::default());
    for inst in module.instructions(module.overrides_block()) {
        if let Op::Override { id, default: None } = module.op(inst) {
            let name = module.name_str(inst).unwrap_or_default();
            options = options.with_override(id.map_or(name.to_owned(), |id| id.to_string()), 1);
        }
    }
    options
}
