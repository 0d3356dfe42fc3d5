//! The options file, and the flags that take precedence over it.

use std::path::Path;

use chiaro::{OptionsFile, Source};

use crate::args::{Assignments, Variant};
use crate::console::{Console, Failure, Outcome};
use crate::files;
use crate::passes::PassOptions;

pub(crate) type Settings = OptionsFile<PassOptions>;

/// Reads the options file, if there is one, with `--set` laid over it.
pub(crate) fn read(path: Option<&Path>, set: &Assignments, console: &Console) -> Outcome<Settings> {
    let text = path.map_or(Ok(String::new()), |path| files::read_text(path, console))?;
    let path = path.unwrap_or(Path::new(""));
    Settings::from_file(path, &text, &set.pairs).map_err(|error| {
        if let Some((key, value)) = error.assignment.map(|index| &set.pairs[index]) {
            return console.fail(
                Failure::Refused,
                format!("--set {key}={value}"),
                error.diagnostic,
            );
        }
        console.report(&Source::new(&path.to_string_lossy(), &text), &[error.diagnostic]);
        Failure::Refused
    })
}

impl Variant {
    /// The options file, with the flags applied to it.
    pub(crate) fn settings(&self, console: &Console) -> Outcome<Settings> {
        let mut settings = read(self.options.as_deref(), &self.set, console)?;
        let shared = &mut settings.options.shared;
        if let [name] = &self.entry[..] {
            shared.entry_point = Some(name.clone());
        }
        let given = self.overrides.iter().map(|(name, value)| (name.clone(), (*value).into()));
        shared.overrides.extend(given);
        Ok(settings)
    }
}
