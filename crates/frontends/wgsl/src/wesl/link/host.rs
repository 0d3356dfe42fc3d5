//! What the host gives a variant: its features, and the package `constants`.

use std::sync::Arc;

use chiaro_diagnostic::{Severity, printable};
use chiaro_ir::Diagnostic;

use super::Linker;
use crate::report::Outcome;
use crate::wesl::File;
use crate::wesl::syntax::ParsedFile;

/// The package that holds the host's constants, as in Bevy.
pub(super) const CONSTANTS: &str = "constants";

/// Whether one word becomes the other by a change of case, or by one letter that is added, dropped,
/// changed or swapped with the next.
fn is_one_slip(word: &str, other: &str) -> bool {
    // Most pairs differ in length or at both ends, and are told apart before the costly test.
    let (first, second) = (word.as_bytes(), other.as_bytes());
    let same_start = first.iter().zip(second).take_while(|(a, b)| a == b).count();
    let same_end = first.iter().rev().zip(second.iter().rev()).take_while(|(a, b)| a == b).count();
    word.eq_ignore_ascii_case(other)
        || (first.len().abs_diff(second.len()) <= 1
            && same_start + same_end + 2 >= first.len()
            && strsim::osa_distance(word, other) == 1)
}

impl Linker<'_, '_> {
    /// Refuses a constant whose text could be read as more than one declaration.
    pub(super) fn check_constants(&mut self) -> Outcome {
        for (name, value) in &self.options.constants {
            let is_name = !name.is_empty() && name.chars().all(unicode_ident::is_xid_continue);
            let ends_early = value.contains(|c: char| c == ';' || c.is_control())
                || value.contains("//")
                || value.contains("/*");
            if !is_name || ends_early {
                let given = printable(&format!("{name} = {value}"));
                self.report.add(Diagnostic::error(format!(
                    "the constant `{given}` is not one name with one expression"
                )));
            }
        }
        self.report.outcome()
    }

    /// The file of the host's constants, if this is its path and there are any.
    pub(super) fn constants(&self, path: &str) -> Option<Arc<ParsedFile>> {
        let constants =
            Some(&self.options.constants).filter(|it| path == CONSTANTS && !it.is_empty())?;
        let lines =
            constants.iter().flat_map(|(name, value)| ["public const ", name, " = ", value, ";\n"]);
        Some(Arc::new(ParsedFile::new(File::new("<constants>", &lines.collect::<String>()))))
    }

    /// Warns of each given feature that no file names, but that is one slip from one that a file does.
    pub(super) fn warn_of_misspelt_features(&mut self) {
        let given = &self.options.features;
        let named = || {
            self.modules.iter().flat_map(|it| {
                it.file.syntax().conditions.features().map(|name| &it.file.names[name])
            })
        };
        let mut named: Vec<_> = if given.is_empty() { Vec::new() } else { named().collect() };
        named.sort_unstable();
        named.dedup();
        for feature in given.keys().filter(|it| named.binary_search(&it.as_str()).is_err()) {
            if let Some(near) =
                named.iter().find(|&&it| is_one_slip(feature, it) && !given.contains_key(it))
            {
                let warning = Diagnostic::new(
                    Severity::Warning,
                    format!("no file of this shader has the feature `{}`", printable(feature)),
                );
                self.report.remark(warning.with_help(format!("did you mean `{near}`?")));
            }
        }
    }
}

#[test]
fn a_slip_is_one_letter_or_the_case() {
    for near in ["SHADOW", "SHADOWSS", "SHADDWS", "SHAODWS", "HSADOWS", "shadows"] {
        assert!(is_one_slip(near, "SHADOWS"), "{near}");
    }
    assert!(!is_one_slip("SHADES", "SHADOWS") && !is_one_slip("FOG", "SHADOWS"));
}
