//! How a shader of GLSL is compiled.

use std::collections::BTreeMap;
use std::path::PathBuf;

use chiaro_transform::setters;

/// The options of the GLSL reader.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Options {
    /// Where `#include` looks for a file that is not beside the one that names it. In an options file,
    /// a relative path starts at that file's folder.
    pub include_folders: Vec<PathBuf>,
    /// The file that the text came from. Messages show this name, and `#include` starts at its folder.
    /// Without it, `#include` starts at the current folder.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub path: Option<PathBuf>,
    /// The value of each macro that is defined before the shader starts.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub macros: BTreeMap<String, String>,
    /// The program to run, by name or by path. The default is `glslangValidator`.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub program: Option<PathBuf>,
    /// How the SPIR-V that the program writes is read.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub spirv: chiaro_spirv_reader::Options,
}

setters!(Options {
    with_include_folders: include_folders: Vec<PathBuf>,
    with_spirv: spirv: chiaro_spirv_reader::Options,
});

impl Options {
    /// Sets [`path`](Self::path).
    #[must_use]
    pub fn with_path(mut self, path: impl Into<PathBuf>) -> Self {
        self.path = Some(path.into());
        self
    }

    /// Defines a macro, as `#define name value` would.
    #[must_use]
    pub fn with_macro(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.macros.insert(name.into(), value.into());
        self
    }

    /// Sets [`program`](Self::program).
    #[must_use]
    pub fn with_program(mut self, program: impl Into<PathBuf>) -> Self {
        self.program = Some(program.into());
        self
    }
}
