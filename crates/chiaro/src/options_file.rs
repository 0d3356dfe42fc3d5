//! The options file, as TOML or JSON. docs/options.md has its keys.

#[cfg(all(feature = "json", feature = "toml"))]
mod assignments;
mod tables;

use std::ops::Range;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

#[cfg(all(feature = "json", feature = "toml"))]
pub use self::assignments::OptionsError;
use self::tables::TablesOnly;
use crate::{Diagnostic, Options, Span};

/// The newest format that this program reads. A file without `version` is of format 1.
const VERSION: u64 = 1;

/// What an options file holds. The table of a reader or a target that this build lacks is skipped.
///
/// `Passes` is what the table `passes` is read as. By default it is skipped too.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OptionsFile<Passes = IgnoredAny> {
    /// The tables `shared` and `device`, and those of the targets.
    pub options: Options,
    /// The table `spirv_in`.
    #[cfg(feature = "spirv-in")]
    pub spirv_in: crate::spirv_in::Options,
    /// The table `glsl_in`. `from_toml` and `from_json` leave its folders as the file spells them.
    #[cfg(feature = "glsl-in")]
    pub glsl_in: crate::glsl_in::Options,
    /// The table `passes`.
    pub passes: Passes,
}

impl<Passes: DeserializeOwned + Default> OptionsFile<Passes> {
    /// Reads TOML. The span of an error points into `text`.
    #[cfg(feature = "toml")]
    pub fn from_toml(text: &str) -> Result<Self, Diagnostic> {
        check_version(from_toml(text)?)?;
        from_toml(text).map(Document::finish)
    }

    /// Reads JSON. The span of an error points into `text`.
    #[cfg(feature = "json")]
    pub fn from_json(text: &str) -> Result<Self, Diagnostic> {
        check_version(from_json(text)?)?;
        from_json(text).map(Document::finish)
    }
}

/// The part of the file that every version of the format has. It is read first, since a later
/// version may have keys that this program does not know.
#[derive(Deserialize)]
struct Header {
    version: Option<u64>,
}

fn check_version(header: Header) -> Result<(), Diagnostic> {
    match header.version.filter(|version| !(1..=VERSION).contains(version)) {
        Some(version) => Err(Diagnostic::error(format!(
            "the options have format version {version}, and this program reads up to {VERSION}"
        ))),
        None => Ok(()),
    }
}

macro_rules! document {
    (readers { $($reader:ident: $reads:literal),* } targets { $($target:ident: $writes:literal),* }) => {
        /// The whole file. It repeats the fields of [`Options`], because serde's `flatten` would lose
        /// the position of an error.
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[allow(dead_code, reason = "some tables are only skipped")]
        struct Document<Passes: Default> {
            version: Option<u64>,
            $(
                #[cfg(feature = $reads)] $reader: crate::$reader::Options,
                #[cfg(not(feature = $reads))] $reader: IgnoredAny,
            )*
            shared: crate::lowering::Options,
            device: crate::Device,
            $(
                #[cfg(feature = $writes)] $target: crate::$target::Options,
                #[cfg(not(feature = $writes))] $target: IgnoredAny,
            )*
            passes: Passes,
        }

        impl<Passes: Default> Document<Passes> {
            fn finish(self) -> OptionsFile<Passes> {
                let shared = self.shared.with_device(self.device);
                OptionsFile {
                    options: Options { shared, $(#[cfg(feature = $writes)] $target: self.$target,)* },
                    $(#[cfg(feature = $reads)] $reader: self.$reader,)*
                    passes: self.passes,
                }
            }
        }
    };
}

document! {
    readers { spirv_in: "spirv-in", glsl_in: "glsl-in" }
    targets { spirv: "spirv", msl: "msl", hlsl: "hlsl", glsl: "glsl", wgsl: "wgsl-out", amdgpu: "amdgpu" }
}

#[cfg(feature = "toml")]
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

#[cfg(feature = "json")]
fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Diagnostic> {
    let mut document = serde_json::Deserializer::from_str(text);
    let mut track = serde_path_to_error::Track::new();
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
            Diagnostic::error(format!("`{key}` is not an option")).with_nearest(word, quoted)
        }
        Some(word) if message.starts_with("unknown variant") => {
            Diagnostic::error(format!("`{key}` cannot be `{word}`")).with_nearest(word, quoted)
        }
        _ if key == ROOT => Diagnostic::error(message),
        _ => Diagnostic::error(format!("`{key}`: {message}")),
    }
}
