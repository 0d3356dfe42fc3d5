//! What the IN or OUT of a flag spells.

use std::path::PathBuf;

use chiaro_interpreter::png::Transfer;

use crate::paths;

#[derive(Clone)]
pub(crate) enum Data {
    /// What follows `zeros:`.
    Zeros(String),
    /// JSON that stands on the command line.
    Inline(String),
    File(DataFile),
}

impl Data {
    pub(super) fn new(path: PathBuf) -> Self {
        let text = path.to_str().unwrap_or_default();
        if let Some(size) = text.strip_prefix("zeros:") {
            Self::Zeros(size.into())
        } else if text.trim_start().starts_with(['[', '{', '"']) || is_number(text) {
            Self::Inline(text.into())
        } else {
            Self::File(DataFile::new(path))
        }
    }

    pub(super) fn file(&self) -> Option<&DataFile> {
        if let Self::File(file) = self { Some(file) } else { None }
    }
}

pub(super) fn is_number(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && text.trim().parse::<f64>().is_ok()
}

#[derive(Clone)]
pub(crate) struct DataFile {
    pub(super) path: PathBuf,
    /// What its prefix or else its extension says, if either does.
    pub(super) form: Option<Form>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Raw,
    Json,
    Png(Transfer),
}

impl DataFile {
    pub(super) fn new(path: PathBuf) -> Self {
        let prefixes =
            [("raw:", Form::Raw), ("json:", Form::Json), ("srgb:", Form::Png(Transfer::Srgb))];
        for (prefix, form) in prefixes {
            if let Some(rest) = path.to_str().and_then(|text| text.strip_prefix(prefix)) {
                return Self { path: rest.into(), form: Some(form) };
            }
        }
        let form = match paths::extension(&path).as_str() {
            "json" => Some(Form::Json),
            "png" => Some(Form::Png(Transfer::None)),
            _ => None,
        };
        Self { path, form }
    }
}
