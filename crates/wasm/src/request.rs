//! The options of a call, as JavaScript gives them and as the facade takes them.

use std::collections::BTreeMap;

use chiaro::{Dialect, Options, OptionsFile, ReadOptions};
use serde::Deserialize;

use crate::{Failure, Outcome};

/// The checked options of any call, which takes those that apply to it.
pub(crate) struct Request {
    pub(crate) name: String,
    pub(crate) reading: ReadOptions,
    pub(crate) options: Options,
    #[cfg(feature = "whole")]
    pub(crate) spirv_in: chiaro::spirv_in::Options,
    #[cfg(feature = "whole")]
    pub(crate) written: Written,
}

/// The options of `npm/src/options.ts`, after `npm/src/request.ts` has given each a single form.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
#[cfg_attr(not(feature = "whole"), expect(dead_code, reason = "both builds take the same options"))]
pub(crate) struct Written {
    name: Option<String>,
    dialect: WrittenDialect,
    features: BTreeMap<String, bool>,
    constants: BTreeMap<String, String>,
    entry_point: Option<String>,
    /// The values are text, as JavaScript's JSON cannot say −0, an infinity or a NaN.
    overrides: BTreeMap<String, String>,
    /// The JSON of an options file.
    options: Option<String>,
    pub(crate) target: Option<String>,
    pub(crate) debug: bool,
    pub(crate) origins: bool,
    pub(crate) language: Option<String>,
    pub(crate) prefix: String,
    pub(crate) view: Option<String>,
    pub(crate) workgroups: Option<[u32; 3]>,
    pub(crate) inputs: BTreeMap<String, Contents>,
    pub(crate) step_limit: Option<u64>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum WrittenDialect {
    #[default]
    WebGpu,
    Wgpu,
}

/// What a buffer holds.
#[cfg(feature = "whole")]
#[derive(Deserialize, serde::Serialize)]
#[serde(untagged, expecting = "expected JSON in a string, or a number of zero bytes")]
pub(crate) enum Contents {
    Json(String),
    Zeros(u32),
}

#[cfg(not(feature = "whole"))]
type Contents = serde::de::IgnoredAny;

impl Request {
    pub(crate) fn from_json(json: &str) -> Outcome<Self> {
        let mut written: Written =
            serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json))
                .map_err(|error| {
                    // The caller has never seen this JSON, so a place in it would not help.
                    let message = error.to_string();
                    let end = message.rfind(" at line ").unwrap_or(message.len());
                    Failure::Misuse(format!("options: {}", &message[..end]))
                })?;
        let file = written.options.as_deref().map(options_file).transpose()?.unwrap_or_default();

        let mut options = file.options;
        for (key, value) in &written.overrides {
            options = options.with_override(key, override_value(key, value)?);
        }
        if let Some(name) = written.entry_point.take() {
            options = options.with_entry_point(name);
        }
        let mut reading = ReadOptions::default().with_dialect(match written.dialect {
            WrittenDialect::WebGpu => Dialect::WebGpu,
            WrittenDialect::Wgpu => Dialect::Wgpu,
        });
        reading.features = std::mem::take(&mut written.features);
        reading.constants = std::mem::take(&mut written.constants);
        Ok(Self {
            name: written.name.take().unwrap_or("shader".into()),
            reading,
            options,
            #[cfg(feature = "whole")]
            spirv_in: file.spirv_in,
            #[cfg(feature = "whole")]
            written,
        })
    }
}

fn options_file(json: &str) -> Outcome<OptionsFile> {
    OptionsFile::from_json(json).map_err(|error| {
        let help = error.help().map(|help| format!(": {help}")).unwrap_or_default();
        Failure::Misuse(format!("options: {}{help}", error.message()))
    })
}

fn override_value(key: &str, text: &str) -> Outcome<f64> {
    text.parse::<bool>().map(f64::from).or_else(|_| text.parse()).map_err(|_| {
        Failure::Misuse(format!("options: the override `{key}` takes a number, `true` or `false`"))
    })
}

/// The choice that the option `key` names.
#[cfg(feature = "whole")]
pub(crate) fn choose<T: Copy>(key: &str, name: Option<&str>, choices: &[(&str, T)]) -> Outcome<T> {
    let chosen = choices.iter().find(|choice| Some(choice.0) == name);
    chosen.map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| format!("`{}`", choice.0)).collect();
        Failure::Misuse(format!("options: `{key}` must be one of {}", names.join(", ")))
    })
}
