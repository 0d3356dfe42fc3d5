//! Why a shader was refused.

use chiaro_ir::Stage;

use crate::Diagnostic;

/// One or more errors, and any warnings among them, in source order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    stage: Option<Stage>,
}

impl Error {
    pub(crate) fn new(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, stage: None }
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

    /// Each diagnostic with `path:line:column` and its source line.
    #[cfg(feature = "render")]
    pub fn render(&self, path: &str, source: &str) -> String {
        self.diagnostics
            .iter()
            .map(|diagnostic| diagnostic.render(path, source))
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
        f.write_str(
            &self.diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"),
        )
    }
}

impl std::error::Error for Error {}
