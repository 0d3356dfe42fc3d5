//! The options of a call. `npm/src/options.ts` says what each means.

use std::collections::BTreeMap;

use chiaro::{Dialect, Options, ReadOptions};
use serde::Serialize;

use crate::{Failure, Outcome};

/// The checked options of any call, which takes those that apply to it.
#[derive(Default)]
pub(crate) struct Request {
    pub(crate) name: String,
    pub(crate) reading: ReadOptions,
    pub(crate) options: Options,
    #[cfg(feature = "whole")]
    pub(crate) spirv_in: chiaro::spirv_in::Options,
    pub(crate) target: Option<String>,
    pub(crate) debug: bool,
    pub(crate) origins: bool,
    pub(crate) language: Option<String>,
    pub(crate) prefix: String,
    pub(crate) view: Option<String>,
    pub(crate) workgroups: [u32; 3],
    pub(crate) inputs: BTreeMap<String, Contents>,
    pub(crate) step_limit: Option<u64>,
}

/// What a buffer holds.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Contents {
    Json(String),
    Zeros(u32),
}

impl Request {
    pub(crate) fn new(options: &[[&str; 3]]) -> Outcome<Self> {
        let mut request = Self { name: "shader".into(), workgroups: [1; 3], ..Self::default() };
        // The file comes first, so that the other options win over it.
        if let Some([.., json]) = options.iter().find(|[key, ..]| *key == "options") {
            request.read_file(json)?;
        }
        for [key, entry, value] in options.iter().filter(|[key, ..]| *key != "options") {
            request.set(key, entry, value).ok_or_else(|| {
                let dot = if entry.is_empty() { "" } else { "." };
                Failure::Misuse(format!(
                    "there is no option `{key}{dot}{entry}` that can be `{value}`"
                ))
            })?;
        }
        Ok(request)
    }

    /// `None` if there is no such option, or it cannot have this value.
    fn set(&mut self, key: &str, entry: &str, value: &str) -> Option<()> {
        let (shared, name) = (&mut self.options.shared, entry.to_owned());
        match (key, entry) {
            ("name", "") => self.name = value.into(),
            ("dialect", "") if value == "webgpu" => self.reading.dialect = Dialect::WebGpu,
            ("dialect", "") if value == "wgpu" => self.reading.dialect = Dialect::Wgpu,
            ("entryPoint", "") => shared.entry_point = Some(value.into()),
            ("target", "") => self.target = Some(value.into()),
            ("debug", "") => self.debug = value.parse().ok()?,
            ("origins", "") => self.origins = value.parse().ok()?,
            ("language", "") => self.language = Some(value.into()),
            ("prefix", "") => self.prefix = value.into(),
            ("view", "") => self.view = Some(value.into()),
            ("stepLimit", "") => self.step_limit = Some(value.parse().ok()?),
            (_, "") => return None,
            ("features", _) => _ = self.reading.features.insert(name, value.parse().ok()?),
            ("constants", _) => _ = self.reading.constants.insert(name, value.into()),
            ("overrides", _) => {
                let number = value.parse::<bool>().map(f64::from).or_else(|_| value.parse());
                shared.overrides.insert(name, number.ok()?.into());
            }
            ("workgroups", axis) => {
                *self.workgroups.get_mut(axis.parse::<usize>().ok()?)? = value.parse().ok()?;
            }
            ("inputs", _) => _ = self.inputs.insert(name, Contents::Json(value.into())),
            ("zeros", _) => _ = self.inputs.insert(name, Contents::Zeros(value.parse().ok()?)),
            _ => return None,
        }
        Some(())
    }

    #[cfg(feature = "whole")]
    fn read_file(&mut self, json: &str) -> Outcome<()> {
        let file = <chiaro::OptionsFile>::from_json(json).map_err(|error| {
            let help = error.help().map(|help| format!(": {help}")).unwrap_or_default();
            Failure::Misuse(format!("{}{help}", error.message()))
        })?;
        (self.options, self.spirv_in) = (file.options, file.spirv_in);
        Ok(())
    }

    #[cfg(not(feature = "whole"))]
    fn read_file(&mut self, _: &str) -> Outcome<()> {
        Err(Failure::Misuse("`chiaro/small` takes no options file".into()))
    }
}

/// The choice that the option `key` names.
#[cfg(feature = "whole")]
pub(crate) fn choose<T: Copy>(key: &str, name: Option<&str>, choices: &[(&str, T)]) -> Outcome<T> {
    let chosen = choices.iter().find(|choice| Some(choice.0) == name);
    chosen.map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| format!("`{}`", choice.0)).collect();
        Failure::Misuse(format!("the option `{key}` must be one of {}", names.join(", ")))
    })
}
