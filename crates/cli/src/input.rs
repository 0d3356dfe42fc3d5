//! Shaders from files, each in the language that its extension or `--from` names.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use chiaro::ir::{Module, Stage};
use chiaro::wesl::{File, Folders, Project};
use chiaro::{Diagnostic, Error, ReadOptions, Shader, Source};
use clap::ValueEnum;
use rayon::prelude::*;

use crate::args::{Dialect, Reading};
use crate::console::{Console, Failure, Outcome};
use crate::{files, paths};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Language {
    Wgsl,
    Wesl,
    Spirv,
    /// A vertex shader in GLSL
    Vert,
    /// A fragment shader in GLSL
    Frag,
    /// A compute shader in GLSL
    Comp,
    /// Chiaro's own IR, as text
    Ir,
}

/// A valid shader, whose warnings have been reported.
pub(crate) struct Input {
    pub(crate) shader: Shader,
    /// The texts that its spans point into. The text is empty for SPIR-V.
    pub(crate) files: Source,
    /// How long the front end took.
    pub(crate) time: Duration,
}

impl Input {
    /// Reports an error about this shader.
    pub(crate) fn refuse(&self, error: impl Into<Error>, console: &Console) -> Failure {
        console.report(&self.files, error.into().diagnostics());
        Failure::Refused
    }
}

/// Reads the inputs of one command. Those of WESL share the files that they import.
pub(crate) struct Reader<'a> {
    from: Option<Language>,
    options: ReadOptions,
    packages: Folders,
    console: &'a Console,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    projects: HashMap<Folders, Arc<Project<Folders>>>,
    /// The inputs that have been linked ahead of their use.
    linked: HashMap<PathBuf, Outcome<Input>>,
    /// For each input of WESL, the other files that were looked for when it was last read.
    needs: BTreeMap<PathBuf, Vec<PathBuf>>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(args: &Reading, console: &'a Console) -> Outcome<Self> {
        let mut options = ReadOptions::default().with_dialect(match args.dialect {
            Dialect::Webgpu => chiaro::Dialect::WebGpu,
            Dialect::Wgpu => chiaro::Dialect::Wgpu,
        });
        options.features.extend(args.features.iter().cloned());
        options.constants.extend(args.constants.iter().cloned());
        let mut packages = Folders::default();
        for (name, folder) in &args.packages {
            if !folder.is_dir() {
                let error = Diagnostic::error(format!(
                    "the package `{name}` cannot be here, as this is no folder"
                ));
                return Err(console.fail(Failure::Usage, folder.display(), error));
            }
            packages = packages.with_package(name, folder);
        }
        Ok(Self { from: args.from, options, packages, console, state: Mutex::default() })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn language(&self, path: &Path) -> Language {
        let by_extension = || match paths::extension(path).as_str() {
            "spv" => Language::Spirv,
            extension => Language::from_str(extension, false).unwrap_or(Language::Wgsl),
        };
        self.from.unwrap_or_else(by_extension)
    }

    /// Links those of the inputs that are WESL, from the files as they are now. Returns every file that
    /// any input has imported, so that the caller can make sure that it overwrites none.
    pub(crate) fn follow_imports(&self, inputs: &[PathBuf]) -> Vec<PathBuf> {
        self.state().projects.clear();
        let wesl: Vec<_> =
            inputs.iter().filter(|path| self.language(path) == Language::Wesl).collect();
        let link = |&path: &&PathBuf| (path.clone(), self.read_anew(path));
        let linked = if wesl.len() > 1 {
            wesl.par_iter().map(link).collect()
        } else {
            wesl.iter().map(link).collect()
        };
        let mut state = self.state();
        state.linked = linked;
        state.needs.values().flatten().filter(|path| path.is_file()).cloned().collect()
    }

    /// The other files that decide what an input is. Some may not exist.
    pub(crate) fn needs(&self, input: &Path) -> Vec<PathBuf> {
        self.state().needs.get(input).cloned().unwrap_or_default()
    }

    /// Checks a shader, and reports its errors or warnings.
    pub(crate) fn read(&self, path: &Path) -> Outcome<Input> {
        let linked = self.state().linked.remove(path);
        linked.unwrap_or_else(|| self.read_anew(path))
    }

    fn read_anew(&self, path: &Path) -> Outcome<Input> {
        let (language, console) = (self.language(path), self.console);
        let (text, binary) = if language == Language::Spirv {
            (String::new(), files::read(path, console)?)
        } else {
            (files::read_text(path, console)?, Vec::new())
        };
        let name = if paths::is_standard(path) { "<stdin>".into() } else { path.to_string_lossy() };
        let start = Instant::now();
        let shader = match language {
            Language::Wgsl => Shader::from_wgsl_with(&text, &self.options),
            Language::Wesl => self.link(path, File::new(&name, &text))?,
            Language::Spirv => Shader::from_spirv(&binary),
            Language::Vert | Language::Frag | Language::Comp
                if !self.options.features.is_empty() =>
            {
                return Err(console.usage("`-D` is for WESL, and defines no macro of GLSL"));
            }
            Language::Vert => Shader::from_glsl(&text, Stage::Vertex),
            Language::Frag => Shader::from_glsl(&text, Stage::Fragment),
            Language::Comp => Shader::from_glsl(&text, Stage::Compute),
            Language::Ir => Module::parse(&text).map_err(Error::from).and_then(Shader::from_module),
        };
        let shader = shader.map(|shader| shader.with_dialect(self.options.dialect));
        let time = start.elapsed();
        let files = shader.as_ref().map_or_else(Error::files, Shader::files).cloned();
        let files = files.unwrap_or_else(|| Source::new(&name, &text));
        console.report(&files, shader.as_ref().map_or_else(Error::diagnostics, Shader::warnings));
        Ok(Input { shader: shader.map_err(|_| Failure::Refused)?, files, time })
    }

    fn link(&self, path: &Path, file: File) -> Outcome<Result<Shader, Error>> {
        let (folders, root) = self.packages.clone().around(path).map_err(|error| {
            self.console.report(&error.file, &[error.diagnostic]);
            self.state().needs.insert(path.into(), vec![error.file.name().into()]);
            Failure::Refused
        })?;
        let new = |folders: &Folders| Arc::new(Project::new(folders.clone()));
        let project = self.state().projects.entry(folders).or_insert_with_key(new).clone();
        let linked = project.link_file(&root, file, &self.options);
        let folders = project.resolver();
        let imported =
            project.dependencies(&root).into_iter().flat_map(|module| folders.files(&module));
        let needs = folders.manifests().map(Path::to_path_buf).chain(imported).collect();
        self.state().needs.insert(path.into(), needs);
        Ok(Shader::from_linked(linked))
    }
}
