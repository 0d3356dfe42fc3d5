//! Help for a word that is not among those that a place takes.

use crate::Diagnostic;

impl Diagnostic {
    /// Adds help that suggests the word of `known` that is most like `word`. If none is like it, the
    /// help lists them all.
    #[must_use]
    pub fn with_nearest<'k>(
        self,
        word: &str,
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> Self {
        let scored = known.clone().map(|other| (strsim::jaro_winkler(word, other), other));
        let nearest = scored.filter(|&(score, _)| score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0));
        self.with_help(match nearest {
            Some((_, nearest)) => format!("did you mean `{nearest}`?"),
            None if known.clone().next().is_none() => "there is nothing to choose from here".into(),
            None => {
                let quoted: Vec<_> = known.map(|other| format!("`{other}`")).collect();
                format!("there are {}", quoted.join(", "))
            }
        })
    }
}
