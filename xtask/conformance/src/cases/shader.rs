//! Shaders in files.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use chiaro_ir::{Module, Op};

use super::Execution;
use crate::runner::{Case, Runner};

/// A `.wgsl` file.
#[derive(Clone)]
pub struct Shader {
    /// Its path, relative to the corpus or to the workspace.
    pub id: String,
    /// The source, with any directives such as `// expect:`. For SPIR-V and GLSL it is the text
    /// that [`readers`](crate::readers) describes.
    pub wgsl: String,
}

/// What the `// expect:` line of one of the project's own shaders says. See `tests/reports/README.md`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    /// The shader must be accepted.
    Accept,
    /// The shader must be refused.
    Reject {
        /// The line of the first error, counted from 1.
        line: u32,
    },
    /// The shader must be accepted, and is also run as an execution case.
    Run,
}

impl Case for Shader {
    fn id(&self) -> &str {
        &self.id
    }
}

impl Shader {
    /// Loads the shaders under these folders of `base`. Their ids are relative to `base`.
    pub fn load(base: &Path, folders: &[&str]) -> Result<Vec<Self>> {
        let mut shaders = Vec::new();
        for folder in folders {
            for path in super::files(&base.join(folder), ".wgsl")? {
                let id = path.strip_prefix(base)?.to_string_lossy().into_owned();
                shaders.push(Self {
                    wgsl: std::fs::read_to_string(&path).with_context(|| id.clone())?,
                    id,
                });
            }
        }
        Ok(shaders)
    }

    /// Loads the project's own shaders, some of which are invalid on purpose.
    pub fn own() -> Result<Vec<Self>> {
        Self::load(crate::root(), &["tests/reports", "tests/scenes", "examples"])
    }

    /// Every valid shader, of the project and of the corpus.
    pub fn valid(runner: &Runner) -> Result<Vec<Self>> {
        let mut shaders = Self::own()?;
        shaders.retain(|shader| !matches!(shader.expect(), Expect::Reject { .. }));
        if let Some(corpus) = &runner.corpus {
            shaders.extend(Self::load(corpus, &["tint", "samples", "bench"])?);
        }
        shaders.extend(super::foreign::binaries(runner, "bench/spirv")?);
        Ok(shaders)
    }

    /// The shaders of the corpus's execution cases, with the values of their overrides.
    pub fn executed(runner: &Runner) -> Result<Vec<Self>> {
        let cases = Execution::all(runner)?.into_iter().filter(|case| !case.test.is_empty());
        let shader = |Execution { id, wgsl, constants, .. }| {
            let pairs: Vec<_> =
                constants.iter().map(|(name, value)| format!("{name}={value}")).collect();
            Self { id, wgsl: format!("{wgsl}\n// flags: --overrides {}\n", pairs.join(",")) }
        };
        Ok(cases.map(shader).collect())
    }

    /// Returns the rest of the first line that starts with `// name:`.
    pub fn directive(&self, name: &str) -> Option<&str> {
        self.wgsl.lines().find_map(|line| {
            Some(line.strip_prefix("// ")?.strip_prefix(name)?.strip_prefix(':')?.trim())
        })
    }

    /// Whether it uses no Chromium extension. Dawn's npm package has no adapter that supports them.
    pub fn is_standard(&self) -> bool {
        !self.wgsl.contains("chromium_")
    }

    /// Reads the `// expect:` line. A shader without one must be accepted.
    pub fn expect(&self) -> Expect {
        let expect = self.directive("expect").unwrap_or_default();
        match expect.strip_prefix("reject line ") {
            Some(line) => Expect::Reject { line: line.parse().unwrap_or(0) },
            None if expect == "run" => Expect::Run,
            None => Expect::Accept,
        }
    }

    /// The pairs of a flag such as `--overrides a=1,b=2` on the `// flags:` line.
    pub fn flag(&self, name: &str) -> impl Iterator<Item = (&str, &str)> {
        let words = self.directive("flags").unwrap_or_default().split_whitespace();
        let pairs = words.skip_while(|&word| word != name).nth(1).unwrap_or_default();
        pairs.split(',').filter_map(|pair| pair.split_once('='))
    }

    /// Returns values for the overrides: those on the `// flags:` line, and 1 for each other
    /// override that has no default.
    pub fn overrides(&self, module: &Module) -> BTreeMap<String, f64> {
        let unset = module.instructions(module.overrides_block()).filter_map(|inst| {
            match module.op(inst) {
                Op::Override { id: Some(id), default: None } => Some((id.to_string(), 1.0)),
                Op::Override { default: None, .. } => {
                    Some((module.name_str(inst)?.to_owned(), 1.0))
                }
                _ => None,
            }
        });
        let given = self
            .flag("--overrides")
            .filter_map(|(name, value)| Some((name.to_owned(), value.parse().ok()?)));
        unset.chain(given).collect()
    }
}
