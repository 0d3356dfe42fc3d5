//! The options file, and the flags that take precedence over it.

use std::path::Path;

use chiaro::{OptionsFile, Source};

use crate::args::Variant;
use crate::console::{Console, Failure, Outcome};
use crate::passes::PassOptions;
use crate::{files, paths};

pub(crate) type Settings = OptionsFile<PassOptions>;

/// Reads the options file, if there is one.
pub(crate) fn read(path: Option<&Path>, console: &Console) -> Outcome<Settings> {
    let Some(path) = path else { return Ok(Settings::default()) };
    let text = files::read_text(path, console)?;
    let is_json = paths::extension(path) == "json";
    let settings = if is_json { Settings::from_json(&text) } else { Settings::from_toml(&text) };
    let mut settings = settings.map_err(|error| {
        console.report(&Source::new(&path.to_string_lossy(), &text), &[error]);
        Failure::Refused
    })?;
    for folder in &mut settings.glsl_in.include_folders {
        *folder = path.parent().unwrap_or(path).join(&folder);
    }
    Ok(settings)
}

impl Variant {
    /// The options file, with the flags applied to it.
    pub(crate) fn settings(&self, console: &Console) -> Outcome<Settings> {
        let mut settings = read(self.options.as_deref(), console)?;
        let shared = &mut settings.options.shared;
        if let [name] = &self.entry[..] {
            shared.entry_point = Some(name.clone());
        }
        let given = self.overrides.iter().map(|(name, value)| (name.clone(), (*value).into()));
        shared.overrides.extend(given);
        Ok(settings)
    }
}
