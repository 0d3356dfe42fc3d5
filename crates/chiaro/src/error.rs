//! Why a shader was refused.

use chiaro_ir::Stage;

use crate::{Diagnostic, Source, SourceLines};

/// One or more errors, and any warnings among them, in source order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    stage: Option<Stage>,
    files: Option<Source>,
    is_io: bool,
}

impl Error {
    pub(crate) fn new(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, stage: None, files: None, is_io: false }
    }

    pub(crate) fn in_files(self, files: Option<&Source>) -> Self {
        Self { files: files.cloned(), ..self }
    }

    #[cfg(any(feature = "glsl-in", feature = "folders"))]
    pub(crate) fn with_io(self, is_io: bool) -> Self {
        Self { is_io, ..self }
    }

    /// Whether the cause is the machine and not the shader: its file could not be read, or glslang, which
    /// reads GLSL, could not be run.
    pub fn is_io(&self) -> bool {
        self.is_io
    }

    /// For a shader of WESL or GLSL, or of SPIR-V that carries its source, the files that the diagnostics
    /// point into.
    pub fn files(&self) -> Option<&Source> {
        self.files.as_ref()
    }

    #[cfg(feature = "reflect")]
    pub(crate) fn in_stage(self, stage: Stage) -> Self {
        Self { stage: Some(stage), ..self }
    }

    /// For a pipeline of two stages, the stage whose source the diagnostics refer to.
    pub fn stage(&self) -> Option<Stage> {
        self.stage
    }

    /// The errors and warnings. At least one is an error.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Each diagnostic with `path:line:column` and its source line. An error that has its own
    /// [`files`](Self::files) uses those instead, and takes `path` only for a text that has no name.
    #[cfg(feature = "render")]
    pub fn render(&self, path: &str, source: &str) -> String {
        let files = self.files.clone().map(|files| files.or_named(path));
        self.render_in(&files.unwrap_or_else(|| Source::new(path, source)))
    }

    /// Like [`render`](Self::render), for any number of files.
    #[cfg(feature = "render")]
    pub fn render_in(&self, files: &Source) -> String {
        self.diagnostics
            .iter()
            .map(|diagnostic| diagnostic.render_in(files))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(vec![diagnostic])
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let lines = self.files.as_ref().map(|files| (files, SourceLines::new(files)));
        let spell = |diagnostic: &Diagnostic| match &lines {
            Some((files, lines)) if !diagnostic.span().is_none() => {
                let (file, place) =
                    (files.locate(diagnostic.span()).0, lines.location(diagnostic.span().start()));
                let colon = if file.name().is_empty() { "" } else { ":" };
                format!("{}{colon}{}:{}: {diagnostic}", file.name(), place.line, place.column)
            }
            _ => diagnostic.to_string(),
        };
        f.write_str(&self.diagnostics.iter().map(spell).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Error {}
