//! Everything that goes to standard error: diagnostics, notes and the progress bar.

use std::io::{IsTerminal, Write};
use std::sync::Mutex;

use chiaro::{Diagnostic, Source, SourceLines, Span};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use crate::args::MessageFormat;

/// A failure that has already been reported, with its exit status. If there are several, the
/// highest status is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Failure {
    /// The shader or the options are wrong.
    Refused = 1,
    /// Wrong usage, a file cannot be read or written, or glslang cannot be run.
    Usage = 2,
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// Goes through all of `outcomes`, also past failures, and gives the one with the highest status.
pub(crate) fn worst(outcomes: impl IntoIterator<Item = Outcome>) -> Outcome {
    outcomes.into_iter().filter_map(Result::err).max().map_or(Ok(()), Err)
}

pub(crate) struct Console {
    format: MessageFormat,
    is_terminal: bool,
    colored: bool,
    progress: Mutex<Option<ProgressBar>>,
}

impl Console {
    pub(crate) fn new(format: MessageFormat) -> Self {
        let is_terminal = std::io::stderr().is_terminal() && format == MessageFormat::Human;
        let colored =
            is_terminal && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Self { format, is_terminal, colored, progress: Mutex::new(None) }
    }

    /// Writes in one piece, so that the messages of two threads never mix.
    pub(crate) fn say(&self, text: &str) {
        let write = || _ = std::io::stderr().write_all(text.as_bytes());
        match self.progress.lock().as_deref() {
            Ok(Some(bar)) => bar.suspend(write),
            _ => write(),
        }
    }

    /// On a terminal, shows a bar while `work` runs.
    pub(crate) fn with_progress<T>(&self, steps: usize, work: impl FnOnce(&ProgressBar) -> T) -> T {
        let bar =
            if self.is_terminal { ProgressBar::new(steps as u64) } else { ProgressBar::hidden() };
        let show = |bar| _ = self.progress.lock().map(|mut shown| *shown = bar);
        show(Some(bar.clone()));
        let result = work(&bar);
        bar.finish_and_clear();
        show(None);
        result
    }

    pub(crate) fn report(&self, files: &Source, diagnostics: &[Diagnostic]) {
        self.report_about(files.name(), files, diagnostics);
    }

    /// Like [`report`](Self::report), but a diagnostic with no place is shown under `name`. A binary has
    /// another name than the source that it carries.
    pub(crate) fn report_about(&self, name: &str, files: &Source, diagnostics: &[Diagnostic]) {
        let whole = Source::new(name, "");
        let one = |diagnostic: &Diagnostic| {
            let is_placed = !diagnostic.span().is_none() || !diagnostic.labels().is_empty();
            let files = if is_placed { files } else { &whole };
            match self.format {
                MessageFormat::Json => format!("{}\n", as_json(files, diagnostic)),
                MessageFormat::Human if self.colored => diagnostic.render_colored_in(files) + "\n",
                MessageFormat::Human => diagnostic.render_in(files) + "\n",
            }
        };
        self.say(&diagnostics.iter().map(one).collect::<String>());
    }

    /// Reports an error that has no place in a source text.
    pub(crate) fn fail(
        &self,
        failure: Failure,
        path: impl std::fmt::Display,
        error: Diagnostic,
    ) -> Failure {
        self.report(&Source::new(&path.to_string(), ""), &[error]);
        failure
    }

    pub(crate) fn note(&self, message: &str) {
        self.report(
            &Source::new("chiaro", ""),
            &[Diagnostic::new(chiaro::Severity::Info, message)],
        );
    }

    pub(crate) fn usage(&self, message: impl Into<String>) -> Failure {
        self.fail(Failure::Usage, "chiaro", Diagnostic::error(message))
    }
}

fn as_json(files: &Source, diagnostic: &Diagnostic) -> Value {
    let all_lines = SourceLines::new(files);
    let point = |offset| {
        let (_, lines, offset) = all_lines.find(offset);
        json!({ "offset": offset, "line": lines.location(offset).line, "column": lines.location(offset).column })
    };
    let file = |span| files.locate(span).0.name();
    let range = |span: Span| {
        (!span.is_none()).then(|| json!({ "start": point(span.start()), "end": point(span.end()) }))
    };
    let labels = diagnostic
        .labels()
        .iter()
        .map(|label| json!({ "message": label.message, "file": file(label.span), "span": range(label.span) }));
    json!({
        "file": file(diagnostic.span()),
        "severity": diagnostic.severity().to_string(),
        "message": diagnostic.message(),
        "span": range(diagnostic.span()),
        "labels": labels.collect::<Vec<_>>(),
        "notes": diagnostic.notes(),
        "help": diagnostic.help(),
    })
}
