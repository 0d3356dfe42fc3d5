//! What the host gives a variant: its features, and the package `constants`.

use std::sync::Arc;

use chiaro_diagnostic::{Severity, printable};
use chiaro_ir::Diagnostic;
use rustc_hash::FxHashSet;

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
    if first.len().abs_diff(second.len()) > 1 {
        return false;
    }
    let same_start = first.iter().zip(second).take_while(|(a, b)| a == b).count();
    let same_end = first.iter().rev().zip(second.iter().rev()).take_while(|(a, b)| a == b).count();
    word.eq_ignore_ascii_case(other)
        || (same_start + same_end + 2 >= first.len() && strsim::osa_distance(word, other) == 1)
}

impl Linker<'_, '_> {
    /// The file of the host's constants. It refuses one whose text could be read as more than one
    /// declaration.
    pub(super) fn constants(&mut self) -> Outcome<Arc<ParsedFile>> {
        let mut text = String::with_capacity(64 * self.options.constants.len());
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
            text.extend(["public const ", name, " = ", value, ";\n"]);
        }
        self.report.outcome().map(|()| File::new("<constants>", &text).into_parsed())
    }

    /// Warns of each given feature that no file names, but that is one slip from one that a file does.
    pub(super) fn warn_of_misspelt_features(&mut self) {
        let given = &self.options.features;
        if given.is_empty() {
            return;
        }
        let features = self
            .modules
            .iter()
            .flat_map(|it| it.file.syntax().conditions.features().map(|name| &it.file.names[name]));
        let mut named = FxHashSet::with_capacity_and_hasher(112, Default::default());
        named.extend(features);
        for feature in given.keys().filter(|it| !named.contains(it.as_str())) {
            let near =
                named.iter().filter(|&&it| is_one_slip(feature, it) && !given.contains_key(it));
            if let Some(near) = near.min() {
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
