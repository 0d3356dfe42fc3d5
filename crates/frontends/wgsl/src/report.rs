//! The diagnostics of one shader.

use chiaro_ir::{Diagnostic, Span};

/// The most errors, and the most warnings, that one shader gets.
pub(crate) const MAX_DIAGNOSTICS: usize = 20;

/// Proof that an error has been reported. Whatever depends on the failed part fails silently.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Failed(());

pub(crate) type Outcome<T = ()> = Result<T, Failed>;

#[derive(Default)]
pub(crate) struct Report {
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
}

impl Report {
    /// Adds an error.
    #[cold]
    pub(crate) fn add(&mut self, error: Diagnostic) -> Failed {
        self.errors += 1;
        if self.errors < MAX_DIAGNOSTICS {
            self.diagnostics.push(error);
        } else if self.errors == MAX_DIAGNOSTICS {
            self.diagnostics
                .push(error.with_note(format!("checking stops after {MAX_DIAGNOSTICS} errors")));
        }
        Failed(())
    }

    #[cold]
    pub(crate) fn error(&mut self, span: Span, message: impl Into<String>) -> Failed {
        self.add(Diagnostic::error(message).at(span))
    }

    /// Lets `change` add help to the last error, if that error points at `span` and has no help
    /// yet.
    #[cold]
    pub(crate) fn amend(&mut self, span: Span, change: impl FnOnce(Diagnostic) -> Diagnostic) {
        let last = self.diagnostics.pop_if(|last| last.span() == span && last.help().is_none());
        self.diagnostics.extend(last.map(change));
    }

    /// Adds a diagnostic of any severity.
    pub(crate) fn remark(&mut self, diagnostic: Diagnostic) {
        if diagnostic.is_error() {
            self.add(diagnostic);
        } else if self.warnings < MAX_DIAGNOSTICS {
            self.warnings += 1;
            self.diagnostics.push(diagnostic);
        }
    }

    /// Whether the limit on errors has been reached, so that checking may as well stop.
    pub(crate) fn is_full(&self) -> bool {
        self.errors >= MAX_DIAGNOSTICS
    }

    /// Fails if any error has been reported.
    pub(crate) fn outcome(&self) -> Outcome {
        if self.errors == 0 { Ok(()) } else { Err(Failed(())) }
    }

    /// Returns the diagnostics in source order.
    pub(crate) fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span().start());
        // An import that fails is reported for each way that leads to it.
        self.diagnostics.dedup();
        self.diagnostics
    }
}

/// Adds "did you mean" if one of the candidates is near enough to the misspelt word.
#[cold]
pub(crate) fn suggest<'c>(
    error: Diagnostic,
    word: &str,
    candidates: impl IntoIterator<Item = &'c str>,
) -> Diagnostic {
    match nearest(word, candidates) {
        Some(nearest) => error.with_help(format!("did you mean `{nearest}`?")),
        None => error,
    }
}

/// The candidate that is nearest to a misspelt word, if it is near enough.
#[cold]
pub(crate) fn nearest<'c>(
    word: &str,
    candidates: impl IntoIterator<Item = &'c str>,
) -> Option<&'c str> {
    let limit = (word.len() / 3).clamp(1, 4);
    let lowercase = word.to_lowercase();
    let plausible = candidates.into_iter().filter(|other| {
        *other != word && other.len().abs_diff(word.len()) <= limit && other.len() < 100
    });
    let scored =
        plausible.map(|other| (strsim::osa_distance(&lowercase, &other.to_lowercase()), other));
    let near = scored.filter(|&(distance, _)| distance <= limit && distance < word.len());
    near.min_by_key(|&(distance, _)| distance).map(|(_, nearest)| nearest)
}
