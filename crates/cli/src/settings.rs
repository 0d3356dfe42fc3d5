//! The options file, and the flags that take precedence over it. docs/options.md has its keys.

use std::ops::Range;
use std::path::Path;

use chiaro::{Diagnostic, Options, Source, Span};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_path_to_error::Track;

use crate::args::Variant;
use crate::console::{Console, Failure, Outcome, unknown};
use crate::passes::PassOptions;
use crate::tables::TablesOnly;
use crate::{files, paths};

/// The newest format that this program reads. A file without `version` is of format 1.
const VERSION: u64 = 1;

#[derive(Default)]
pub(crate) struct Settings {
    pub(crate) options: Options,
    pub(crate) spirv_in: chiaro::spirv_in::Options,
    pub(crate) glsl_in: chiaro::glsl_in::Options,
    pub(crate) passes: PassOptions,
}

/// The part of the file that every version of the format has. It is read first, since a later
/// version may have keys that this program does not know.
#[derive(Deserialize)]
struct Header {
    version: Option<u64>,
}

/// The whole options file. It repeats the fields of [`Options`], because serde's `flatten` would
/// lose the position of an error.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u64>,
    spirv_in: chiaro::spirv_in::Options,
    glsl_in: chiaro::glsl_in::Options,
    shared: chiaro::lowering::Options,
    device: chiaro::Device,
    spirv: chiaro::spirv::Options,
    msl: chiaro::msl::Options,
    hlsl: chiaro::hlsl::Options,
    glsl: chiaro::glsl::Options,
    wgsl: chiaro::wgsl::Options,
    amdgpu: chiaro::amdgpu::Options,
    passes: PassOptions,
}

impl Settings {
    pub(crate) fn read(path: Option<&Path>, console: &Console) -> Outcome<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        let text = files::read_text(path, console)?;
        let settings = if paths::extension(path) == "json" {
            Self::parse(from_json(&text), || from_json(&text))
        } else {
            Self::parse(from_toml(&text), || from_toml(&text))
        };
        let mut settings = settings.map_err(|error| {
            console.report(&Source::new(&path.to_string_lossy(), &text), &[error]);
            Failure::Refused
        })?;
        for folder in &mut settings.glsl_in.include_folders {
            *folder = path.parent().unwrap_or(path).join(&folder);
        }
        Ok(settings)
    }

    fn parse(
        header: Result<Header, Diagnostic>,
        file: impl FnOnce() -> Result<File, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        if let Some(version) = header?.version.filter(|version| !(1..=VERSION).contains(version)) {
            return Err(Diagnostic::error(format!(
                "this file has format version {version}, and this program reads up to {VERSION}"
            )));
        }
        let file = file()?;
        let options = Options::default()
            .with_shared(file.shared)
            .with_device(file.device)
            .with_spirv(file.spirv)
            .with_msl(file.msl)
            .with_hlsl(file.hlsl)
            .with_glsl(file.glsl)
            .with_wgsl(file.wgsl)
            .with_amdgpu(file.amdgpu);
        Ok(Self { options, spirv_in: file.spirv_in, glsl_in: file.glsl_in, passes: file.passes })
    }
}

fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, Diagnostic> {
    let place = |error: &toml::de::Error| error.span().map_or(Span::NONE, span_of);
    let document = toml::Deserializer::parse(text).map_err(|error| {
        Diagnostic::error(error.message())
            .at(place(&error))
            .with_note("an options file is TOML, unless its name ends in `.json`")
    })?;
    serde_path_to_error::deserialize(TablesOnly(document)).map_err(|error| {
        explain(&error.path().to_string(), error.inner().message()).at(place(error.inner()))
    })
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Diagnostic> {
    let (mut document, mut track) = (serde_json::Deserializer::from_str(text), Track::new());
    T::deserialize(serde_path_to_error::Deserializer::new(TablesOnly(&mut document), &mut track))
        .and_then(|value| document.end().map(|()| value))
        .map_err(|error| {
            let (line, column, message) = (error.line(), error.column(), error.to_string());
            let message = message.trim_end_matches(&format!(" at line {line} column {column}"));
            let lines = text.split_inclusive('\n').take(line.saturating_sub(1));
            let at = lines.map(str::len).sum::<usize>() + column.saturating_sub(1);
            let key = if error.is_data() { track.path().to_string() } else { ROOT.into() };
            explain(&key, message).at(span_of(at..at + 1))
        })
}

/// Converts a range to a span. An empty range at the start is widened, as it would otherwise be
/// [`Span::NONE`].
fn span_of(range: Range<usize>) -> Span {
    Span::new(range.start as u32, range.end.max(1) as u32)
}

/// The key path that `serde_path_to_error` gives for the whole document.
const ROOT: &str = ".";

/// Puts serde's message about a key in the terms of docs/options.md.
fn explain(key: &str, message: &str) -> Diagnostic {
    // A key that is not read as a string is shown as `?`.
    let key = key.trim_end_matches(".?");
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next() {
        Some(word) if message.starts_with("unknown field") => {
            unknown(format!("`{key}` is not an option"), word, quoted)
        }
        Some(word) if message.starts_with("unknown variant") => {
            unknown(format!("`{key}` cannot be `{word}`"), word, quoted)
        }
        _ if key == ROOT => Diagnostic::error(message),
        _ => Diagnostic::error(format!("`{key}`: {message}")),
    }
}

impl Variant {
    /// The options file, with the flags applied to it.
    pub(crate) fn settings(&self, console: &Console) -> Outcome<Settings> {
        let settings = Settings::read(self.options.as_deref(), console)?;
        let mut options = match &self.entry[..] {
            [name] => settings.options.with_entry_point(name),
            _ => settings.options,
        };
        for (name, value) in &self.overrides {
            options = options.with_override(name, *value);
        }
        Ok(Settings { options, ..settings })
    }
}
