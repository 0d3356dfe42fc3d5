//! Shaders that are compiled once with their overrides kept, and run with several sets of values.
//! The README of `tests/kept` has the rules.

use anyhow::{Context, Result, ensure};
use chiaro_ir::{Literal, Module};
use chiaro_lowering::Requirements;

use super::extensions::values;
use super::{Buffer, Execution, Shader};
use crate::compile;
use crate::runner::{Case, Runner};

/// The bytes after the results, which must stay as they were.
const GUARD: usize = 16;

/// The runs of one shader, of which there is at least one.
pub struct Kept(pub Vec<Execution>);

impl Case for Kept {
    fn id(&self) -> &str {
        self.0[0].id()
    }

    fn test(&self) -> &str {
        self.0[0].test()
    }
}

impl Kept {
    /// Loads `tests/kept`, and every other execution case that has overrides.
    pub fn all(runner: &Runner) -> Result<Vec<Self>> {
        let own = Shader::load(crate::root(), &["tests/kept"])?;
        let own = own.iter().map(|shader| Self::read(shader).with_context(|| shader.id.clone()));
        let mut others = [Execution::with_scenes(runner)?, Execution::extensions()?].concat();
        others.retain(|case| has_overrides(&case.wgsl));
        own.chain(others.into_iter().map(|case| Ok(Self(vec![case])))).collect()
    }

    /// Reads the `// run` lines of a shader.
    pub fn read(shader: &Shader) -> Result<Self> {
        let lines = shader.wgsl.lines().filter_map(|line| line.strip_prefix("// run "));
        let runs = lines.map(|line| run(shader, line).with_context(|| line.to_owned()));
        let runs = runs.collect::<Result<Vec<_>>>()?;
        ensure!(!runs.is_empty(), "the case has no runs");
        Ok(Self(runs))
    }

    /// Whether it is one of `tests/kept`, whose entry points are all compiled together.
    pub fn is_compiled_whole(&self) -> bool {
        self.id().starts_with("tests/kept/")
    }
}

fn run(shader: &Shader, line: &str) -> Result<Execution> {
    let (head, results) = line.split_once(": ").context("no results")?;
    let mut words = head.split(' ');
    let entry = words.next().unwrap_or_default().into();
    let constant = |pair: &str| {
        let (name, value) = pair.split_once('=').context("a value is `NAME=NUMBER`")?;
        Ok((name.to_owned(), value.parse()?))
    };
    let after = [values::bytes(results)?, vec![values::PAD; GUARD]].concat();
    let before = vec![values::PAD; after.len()];
    Ok(Execution {
        id: shader.id.clone(),
        wgsl: shader.wgsl.clone(),
        entry,
        constants: words.map(constant).collect::<Result<_>>()?,
        workgroups: [1; 3],
        buffers: vec![Buffer { space: "storage".into(), before, after, ..Buffer::default() }],
        ..Execution::default()
    })
}

/// Whether a source declares an override. One that is not WGSL has to be read to tell.
fn has_overrides(source: &str) -> bool {
    let has_any = |module: Module| !module.is_empty(module.overrides_block());
    match crate::readers::read(source) {
        Some(parsed) => parsed.is_ok_and(|parsed| has_any(parsed.module)),
        None => source.contains("override") && compile::parse(source).is_ok_and(has_any),
    }
}

impl Shader {
    /// Whether it declares an override.
    pub fn has_overrides(&self) -> bool {
        has_overrides(&self.wgsl)
    }
}

impl Execution {
    /// Sets the case's values as constants of the pipeline, by the ids and types that one of its
    /// stages reports.
    pub fn specialize(&mut self, requirements: &Requirements) -> Result<()> {
        for it in &requirements.overrides {
            match self.constants.get(&it.name).or(self.constants.get(&it.id.to_string())) {
                Some(&value) => {
                    self.scene.specialization.insert(it.id, Literal::from_f64(it.scalar, value));
                }
                None => ensure!(!it.required, "`{}` is required, but has no value", it.name),
            }
        }
        Ok(())
    }
}
