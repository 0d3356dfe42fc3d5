//! Spans and diagnostics: how every part of Chiaro says what is wrong, and where.
//!
//! ```
//! use chiaro_diagnostic::{Diagnostic, Location, Span};
//!
//! let source = "let a = 1;\nlet b = c;";
//! let error = Diagnostic::error("unknown name `c`").at(Span::new(19, 20));
//! let error = error.with_help("did you mean `a`?");
//! let place = Location::of(source, error.span().start());
//! assert_eq!((place.line, place.column), (2, 9));
//! ```
//!
//! The `render` feature adds `Diagnostic::render`, which shows the source lines.

mod printable;
#[cfg(feature = "render")]
mod render;
mod source;
mod span;
#[cfg(feature = "suggest")]
mod suggest;

use std::fmt;

#[doc(hidden)]
pub use printable::printable;
pub use source::{Source, SourceFile, SourceLines};
pub use span::{LineIndex, Location, Span};

/// An error, warning or remark about a shader. It is one pointer wide, so that a `Result` stays
/// small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    severity: Severity,
    message: String,
    span: Span,
    labels: Vec<Label>,
    notes: Vec<String>,
    help: Option<String>,
}

/// How serious a [`Diagnostic`] is. Only an error stops a compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// A remark, as `diagnostic(info, …)` asks for.
    Info,
    /// The shader is valid, but may not do what its author meant.
    Warning,
    /// The shader, or the options for it, cannot be compiled.
    Error,
}

/// A remark about one more place in the source. Labels are meant to be read in order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The source that the remark is about.
    pub span: Span,
    /// The remark, such as "first declared here".
    pub message: String,
}

impl Diagnostic {
    /// A diagnostic with no place yet.
    #[cold]
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        let message = message.into();
        let (labels, notes) = (Vec::new(), Vec::new());
        Self(Box::new(Parts { severity, message, span: Span::NONE, labels, notes, help: None }))
    }

    /// An error with no place yet.
    #[cold]
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    /// Makes it more or less serious.
    #[must_use]
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Sets the place that the message is about.
    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.0.span = span;
        self
    }

    /// Points at a related place, such as an earlier declaration.
    #[must_use]
    pub fn with_label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.0.labels.push(Label { span, message: message.into() });
        self
    }

    /// Adds background that has no place in the source.
    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Says what would fix the problem.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// The same message about a text that starts at `offset`.
    #[doc(hidden)]
    #[must_use]
    pub fn shifted(mut self, offset: u32) -> Self {
        self.0.span = self.0.span.shifted(offset);
        self.0.labels.iter_mut().for_each(|label| label.span = label.span.shifted(offset));
        self
    }

    /// How serious it is. A `diagnostic` filter in the shader may have chosen this.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Whether it stops the compile.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// What is wrong, in one line, without the severity or the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The place that the message is about, or [`Span::NONE`].
    pub fn span(&self) -> Span {
        self.0.span
    }

    /// The related places, in the order in which to read them.
    pub fn labels(&self) -> &[Label] {
        &self.0.labels
    }

    /// Background that has no place in the source. A note may have several lines.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// What would fix the problem, if that is known.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.severity(), self.message())
    }
}

impl std::error::Error for Diagnostic {}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}
