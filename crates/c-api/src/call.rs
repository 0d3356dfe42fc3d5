//! What every call that can fail does: it stops a panic, and leaves its diagnostics in the log.

use std::panic::{AssertUnwindSafe, catch_unwind};

use chiaro::{Diagnostic, Source};

use crate::chiaro_log;

/// Diagnostics, with the texts that they point into.
#[derive(Debug)]
pub(crate) struct Report {
    /// A diagnostic with no place is shown under this name. A binary has another name than the source that
    /// it carries.
    pub(crate) name: String,
    pub(crate) files: Source,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub(crate) fn new(name: &str, files: &Source, diagnostics: &[Diagnostic]) -> Self {
        Self { name: name.into(), files: files.clone(), diagnostics: diagnostics.into() }
    }

    pub(crate) fn in_text(name: &str, text: &str, error: Diagnostic) -> Self {
        Self::new(name, &Source::new(name, text), &[error])
    }

    /// An error in the call itself, and not in any file.
    pub(crate) fn misuse(error: String) -> Self {
        Self::in_text("chiaro", "", Diagnostic::error(error))
    }

    fn bug(message: &str) -> Self {
        Self::misuse(format!("this is a bug in Chiaro, please report it: {message}"))
    }
}

impl From<serde_json::Error> for Report {
    fn from(error: serde_json::Error) -> Self {
        Self::bug(&error.to_string())
    }
}

/// Runs `work`, and turns a panic into an error.
pub(crate) fn attempt<T>(work: impl FnOnce() -> Result<T, Report>) -> Result<T, Report> {
    // Nothing half done can be seen afterwards: a shader never changes, and a project keeps only the files
    // that it has parsed whole.
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(Report::bug(text))
    })
}

/// Gives the value of an outcome, or writes its errors to the log.
pub(crate) fn conclude<T>(outcome: Result<T, Report>, log: Option<&mut chiaro_log>) -> Option<T> {
    outcome.map_err(|report| record(&report, log)).ok()
}

pub(crate) fn record(report: &Report, log: Option<&mut chiaro_log>) {
    let Some(log) = log else { return };
    let written = attempt(|| {
        log.add(report);
        Ok(())
    });
    if let Err(bug) = written {
        log.add(&bug);
    }
}

#[test]
fn a_panic_becomes_an_error_in_the_log() {
    let mut log = chiaro_log::default();
    let outcome = attempt::<()>(|| panic!("index {} is out of bounds", String::from("7")));
    assert_eq!(conclude(outcome, Some(&mut log)), None);
    // SAFETY: the log gives a string that lives until it changes.
    let text = unsafe { crate::pointers::shown(crate::chiaro_log_text(Some(&log)), "") };
    let expected = "this is a bug in Chiaro, please report it: index 7 is out of bounds";
    assert_eq!(text, format!("chiaro: error: {expected}\n\n"));
}
