//! Turns each file of `tests/languages` into a case for each of its routes. The README of that
//! folder has the rules.

mod routes;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use chiaro_spirv_reader::Parsed;

use self::routes::Made;
use super::{Buffer, Execution, Memory, Shader, staging};
use crate::harness::{producers, vulkan};
use crate::runner::Case;
use crate::{readers, root};

/// One file on one of its routes.
pub struct Routed {
    /// The file's path and the route, such as `tests/languages/loops/swap.comp@glslang-opt`.
    id: String,
    path: PathBuf,
    route: String,
    /// The file, of which only the directives are read.
    file: Shader,
    check: OnceLock<Result<Check>>,
}

/// What is asked of a case.
pub enum Check {
    /// The output must be valid.
    Accept(Shader),
    /// The output must give these results.
    Run(Box<Execution>),
}

impl Case for Routed {
    fn id(&self) -> &str {
        &self.id
    }
}

impl Routed {
    /// Lists the cases. They are shared by all suites of one run, so that each is made only once.
    pub fn all() -> Result<&'static [Self]> {
        static ALL: OnceLock<Result<Vec<Routed>>> = OnceLock::new();
        ALL.get_or_init(load).as_deref().map_err(|error| anyhow!("{error:#}"))
    }

    /// Takes the file along its route, and works out the right results.
    pub fn check(&self) -> Result<&Check> {
        let make =
            || catch_unwind(AssertUnwindSafe(|| self.make())).unwrap_or_else(|_| bail!("a panic"));
        self.check.get_or_init(make).as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// The texts that the WGSL must hold.
    pub fn wgsl_texts(&self) -> impl Iterator<Item = &str> {
        self.file.wgsl.lines().filter_map(|line| line.strip_prefix("// WGSL: "))
    }

    fn make(&self) -> Result<Check> {
        let expect = self.file.directive("expect").context("there is no `// expect:` line")?;
        // A GLSL file has one stage, so a draw cannot be run on the direct route.
        let is_run = expect != "accept" && !(expect == "draw" && self.route == "direct");
        let flags: Vec<_> = self.words_of("Flags").collect();
        let follow = |path| routes::follow(path, &self.route, &flags, is_run && expect == "draw");
        let Made { source, binary } = follow(&self.path)?;
        let parsed = readers::read(&source).context("the source is no binary")??;
        let (fixed, overrides): (BTreeMap<_, _>, _) =
            self.overrides()?.into_iter().partition(|it| parsed.fixed_constants.contains(&it.0));
        let fixed: String = fixed.iter().map(|(id, value)| format!("{id}={value} ")).collect();
        let wgsl = format!("{source}{}{fixed}\n{}", readers::FIXED, self.file.wgsl);
        let shader = Shader { id: self.id.clone(), wgsl };
        let mut case = match expect {
            _ if !is_run => return Ok(Check::Accept(shader)),
            "run" => self.with_buffers(Execution::of_shader(shader)?)?,
            "scene" | "draw" => staging::stage(&shader)?,
            other => bail!("`{other}` cannot be expected"),
        };
        case.constants = overrides.into_iter().map(|(id, value)| (id.to_string(), value)).collect();
        if self.file.directive("words").is_some() {
            return Ok(Check::Run(Box::new(case)));
        }

        let results = self.reference(&case, &binary, &parsed)?;
        let is_work = |(place, bytes): (_, &Vec<u8>)| match case.memory().get(place) {
            Some(before) => before != bytes,
            None => bytes.iter().any(|&byte| byte != 0),
        };
        ensure!(results.iter().any(is_work), "the case changes nothing");
        if let Some(text) = self.file.directive("Matters") {
            let directory = tempfile::tempdir()?;
            let path = directory.path().join(self.path.file_name().unwrap_or_default());
            std::fs::write(&path, self.file.wgsl.replace(text, ""))?;
            let other = routes::follow(&path, &self.route, &flags, expect == "draw")?.binary;
            let is_seen = self.reference(&case, &other, &parsed)? != results;
            ensure!(is_seen, "the results are the same without `{text}`");
        }
        case.buffers.iter_mut().for_each(|buffer| buffer.after.clear());
        let mut case = case.expecting(results);
        if expect == "run" {
            // The tolerance is for the buffer of floats alone.
            let words = case.scene.expected.iter_mut().filter(|it| it.binding == 0);
            words.for_each(|buffer| buffer.ranges.clear());
        }
        Ok(Check::Run(Box::new(case)))
    }

    fn words_of(&self, directive: &str) -> impl Iterator<Item = &str> {
        self.file.directive(directive).unwrap_or_default().split_whitespace()
    }

    fn overrides(&self) -> Result<BTreeMap<u32, f64>> {
        let pair = |pair: &str| {
            let (id, value) = pair.split_once('=').context("an override is `ID=VALUE`")?;
            let value = value.parse::<bool>().map(f64::from).or_else(|_| value.parse())?;
            Ok((id.parse()?, value))
        };
        self.words_of("Override").map(pair).collect()
    }

    /// Gives a case the buffers that its `// Bind:` line names, in place of the words alone.
    fn with_buffers(&self, mut case: Execution) -> Result<Execution> {
        case.scene.tolerance = self.file.directive("tolerance").map(str::parse).transpose()?;
        let Some(names) = self.file.directive("Bind") else { return Ok(case) };
        let words = std::mem::take(&mut case.buffers);
        let floats = |first: u16| (first..first + 256).flat_map(|it| f32::from(it).to_le_bytes());
        let buffer = |binding, space: &str, first| Buffer {
            binding,
            space: space.into(),
            before: floats(first).collect(),
            ..Buffer::default()
        };
        for name in names.split_whitespace() {
            match name {
                "words" => case.buffers.extend(words.clone()),
                "floats" => case.buffers.push(buffer(1, "storage", 1)),
                "uniform" => case.buffers.push(buffer(2, "uniform", 301)),
                "push" => case.scene.immediate = floats(601).take(64).collect(),
                _ => bail!("there is no buffer `{name}`"),
            }
        }
        Ok(case)
    }

    /// Runs the binary itself on lavapipe.
    fn reference(&self, case: &Execution, binary: &[u8], parsed: &Parsed) -> Result<Memory> {
        let words = vulkan::words(&match self.file.directive("Override") {
            Some(pairs) => {
                let pairs = pairs.replace('=', ":");
                producers::optimise(binary, &["--set-spec-const-default-value", &pairs])?
            }
            None => binary.to_vec(),
        });
        let mut case = case.clone();
        for sampler in &mut case.scene.samplers {
            let moved = parsed.samplers.iter().find(|it| it.to == sampler.place);
            sampler.place = moved.map_or(sampler.place, |it| it.from);
        }
        let code: Vec<_> = case.entry_points().map(|name| (words.clone(), name.into())).collect();
        vulkan::run(&case, &code).context("lavapipe cannot run the case itself")
    }
}

fn load() -> Result<Vec<Routed>> {
    let mut cases = Vec::new();
    for path in super::files(&root().join("tests/languages"), "")? {
        let (id, text) = (path.strip_prefix(root())?.display(), std::fs::read_to_string(&path)?);
        // A comment of SPIR-V assembly starts with a semicolon.
        let lines = text.lines().map(|line| match line.strip_prefix("; ") {
            Some(comment) => format!("// {comment}\n"),
            None => format!("{line}\n"),
        });
        let file = Shader { id: id.to_string(), wgsl: lines.collect() };
        let routes = file.directive("Route");
        ensure!(routes.is_some() == file.directive("expect").is_some(), "{id} lacks a directive");
        cases.extend(routes.unwrap_or_default().split_whitespace().map(|route| Routed {
            id: format!("{id}@{route}"),
            path: path.clone(),
            route: route.into(),
            file: file.clone(),
            check: OnceLock::new(),
        }));
    }
    Ok(cases)
}
