//! Shaders from files, each in the language that its extension or `--from` names.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use chiaro::ir::{Module, Stage};
use chiaro::wesl::{File, Folders, Project};
use chiaro::{Diagnostic, Error, Options, ReadOptions, Shader, Source, glsl_in};
use clap::ValueEnum;
use rayon::prelude::*;

use crate::args::{Dialect, Reading};
use crate::console::{Console, Failure, Outcome};
use crate::settings::Settings;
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

impl Language {
    fn glsl_stage(self) -> Option<Stage> {
        match self {
            Self::Vert => Some(Stage::Vertex),
            Self::Frag => Some(Stage::Fragment),
            Self::Comp => Some(Stage::Compute),
            Self::Wgsl | Self::Wesl | Self::Spirv | Self::Ir => None,
        }
    }
}

/// A valid shader, whose warnings have been reported.
pub(crate) struct Input {
    pub(crate) shader: Shader,
    /// Its path, for messages.
    pub(crate) name: String,
    /// The texts that its spans point into. The text is empty for SPIR-V that carries no source.
    pub(crate) files: Source,
    /// How long the front end took.
    pub(crate) time: Duration,
}

impl Input {
    /// Reports an error about this shader.
    pub(crate) fn refuse(&self, error: impl Into<Error>, console: &Console) -> Failure {
        console.report_about(&self.name, &self.files, error.into().diagnostics());
        Failure::Refused
    }

    /// Reports a diagnostic of any severity about this shader.
    pub(crate) fn report(&self, diagnostic: Diagnostic, console: &Console) {
        console.report_about(&self.name, &self.files, &[diagnostic]);
    }
}

/// Reads the inputs of one command. Those of WESL share the files that they import.
pub(crate) struct Reader<'a> {
    from: Option<Language>,
    options: ReadOptions,
    macros: BTreeMap<String, String>,
    glslang: Option<PathBuf>,
    packages: Folders,
    console: &'a Console,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// How GLSL is read, and in `spirv` how SPIR-V is.
    glsl: glsl_in::Options,
    /// Only their overrides count, some of which may be fixed constants of SPIR-V.
    overrides: Options,
    projects: HashMap<Folders, Arc<Project<Folders>>>,
    /// The inputs that have been linked ahead of their use.
    linked: HashMap<PathBuf, Outcome<Input>>,
    /// The texts of the inputs of GLSL, which have been searched for `#include` ahead of their use.
    texts: HashMap<PathBuf, Outcome<String>>,
    /// For each input of WESL or GLSL, the other files that were looked for when it was last read.
    needs: BTreeMap<PathBuf, Vec<PathBuf>>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(args: &Reading, inputs: &[PathBuf], console: &'a Console) -> Outcome<Self> {
        let mut options = ReadOptions::default().with_dialect(match args.dialect {
            Dialect::Webgpu => chiaro::Dialect::WebGpu,
            Dialect::Wgpu => chiaro::Dialect::Wgpu,
        });
        let (mut macros, mut macro_only) = (BTreeMap::new(), None);
        for (name, value) in &args.definitions {
            macros.insert(name.clone(), value.clone().unwrap_or("1".into()));
            match value.as_deref().map_or(Ok(true), str::parse) {
                Ok(is_on) => _ = options.features.insert(name.clone(), is_on),
                Err(_) => _ = macro_only.get_or_insert_with(|| name.clone()),
            }
        }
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
        let (from, glslang, state) = (args.from, args.glslang.clone(), Mutex::default());
        let reader = Self { from, options, macros, glslang, packages, console, state };
        // A macro's value is a mistake if WESL would see it, or if no input has macros.
        let languages = || inputs.iter().map(|path| reader.language(path));
        if let Some(name) = macro_only
            && (languages().any(|it| it == Language::Wesl)
                || languages().all(|it| it.glsl_stage().is_none()))
        {
            return Err(console.usage(format!(
                "`-D {name}`: a feature of WESL is true or false; `--const` gives other values"
            )));
        }
        Ok(reader)
    }

    /// Keeps the names of constants and the doc comments.
    pub(crate) fn with_declarations(self) -> Self {
        Self { options: self.options.with_declarations(true), ..self }
    }

    /// Takes the options that decide how SPIR-V and GLSL are read.
    pub(crate) fn configure(&self, settings: &Settings) {
        let mut state = self.state();
        state.glsl = settings.glsl_in.clone().with_spirv(settings.spirv_in.clone());
        state.glsl.macros.clone_from(&self.macros);
        state.glsl.program.clone_from(&self.glslang);
        state.overrides.shared.overrides.clone_from(&settings.options.shared.overrides);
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

    /// Links those of the inputs that are WESL, and follows the `#include`s of GLSL, with the files as
    /// they are now. Returns every file that any input needs, so that the caller can make sure that it
    /// overwrites none.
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
        let glsl = inputs.iter().filter(|path| self.language(path).glsl_stage().is_some());
        let texts = glsl.map(|path| (path.clone(), self.follow_includes(path))).collect();
        let mut state = self.state();
        (state.linked, state.texts) = (linked, texts);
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
        } else if language.glsl_stage().is_some() {
            let text = self.state().texts.remove(path);
            (text.unwrap_or_else(|| self.read_glsl(path))?, Vec::new())
        } else {
            (files::read_text(path, console)?, Vec::new())
        };
        let name = name_of(path).to_string_lossy().into_owned();
        let start = Instant::now();
        let glsl = |stage| Shader::from_glsl_with(&text, stage, &self.glsl_options(path));
        let shader = match language {
            Language::Wgsl => Shader::from_wgsl_with(&text, &self.options),
            Language::Wesl => self.link(path, File::new(&name, &text))?,
            Language::Spirv => Shader::from_spirv_with(&binary, &self.glsl_options(path).spirv),
            Language::Vert => glsl(Stage::Vertex),
            Language::Frag => glsl(Stage::Fragment),
            Language::Comp => glsl(Stage::Compute),
            Language::Ir => Module::parse(&text).map_err(Error::from).and_then(Shader::from_module),
        };
        let shader = shader.and_then(|it| self.specialize(it.with_dialect(self.options.dialect)));
        let time = start.elapsed();
        let files = shader.as_ref().map_or_else(Error::files, Shader::files).cloned();
        let files = files.unwrap_or_else(|| Source::new(&name, &text));
        let diagnostics = shader.as_ref().map_or_else(Error::diagnostics, Shader::warnings);
        console.report_about(&name, &files, diagnostics);
        let failure = |error: Error| if error.is_io() { Failure::Usage } else { Failure::Refused };
        Ok(Input { shader: shader.map_err(failure)?, name, files, time })
    }

    /// Gives the fixed constants their values at once, so that no remark says that they lack one.
    fn specialize(&self, shader: Shader) -> Result<Shader, Error> {
        let overrides = self.state().overrides.clone();
        Ok(match shader.specialized(&overrides)?.0 {
            Cow::Owned(specialized) => specialized,
            Cow::Borrowed(_) => shader,
        })
    }

    fn glsl_options(&self, path: &Path) -> glsl_in::Options {
        self.state().glsl.clone().with_path(name_of(path))
    }

    /// GLSL is ASCII outside its comments, so bytes that cannot be decoded do no harm.
    fn read_glsl(&self, path: &Path) -> Outcome<String> {
        Ok(chiaro_folders::decode(&files::read(path, self.console)?).0)
    }

    /// Reads an input of GLSL, and notes the files that it may include.
    fn follow_includes(&self, path: &Path) -> Outcome<String> {
        let text = self.read_glsl(path)?;
        let needs = glsl_in::dependencies(&text, &self.glsl_options(path));
        self.state().needs.insert(path.into(), needs);
        Ok(text)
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

/// The name under which messages show an input. That of standard input is in the current folder.
fn name_of(path: &Path) -> &Path {
    if paths::is_standard(path) { Path::new("<stdin>") } else { path }
}
