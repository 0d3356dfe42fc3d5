//! A shader from a file, in the language that its extension names.

use std::path::Path;

use chiaro::ir::{Module, Stage};
use chiaro::{Error, Shader};

use crate::console::{Console, Failure, Outcome};
use crate::{files, paths};

pub(crate) struct Source {
    /// The path as messages show it.
    pub(crate) path: String,
    /// The source text, which is empty for SPIR-V.
    pub(crate) text: String,
    binary: Vec<u8>,
    extension: String,
}

impl Source {
    pub(crate) fn read(path: &Path, console: &Console) -> Outcome<Self> {
        let extension = paths::extension(path);
        let (text, binary) = if extension == "spv" {
            (String::new(), files::read(path, console)?)
        } else {
            (files::read_text(path, console)?, Vec::new())
        };
        let path =
            if paths::is_standard(path) { "<stdin>".into() } else { path.display().to_string() };
        Ok(Self { path, text, binary, extension })
    }

    /// Checks the shader, and reports its errors or warnings.
    pub(crate) fn shader(&self, console: &Console) -> Outcome<Shader> {
        let shader = match self.extension.as_str() {
            "ir" => Module::parse(&self.text).map_err(Error::from).and_then(Shader::from_module),
            "spv" => Shader::from_spirv(&self.binary),
            "vert" => Shader::from_glsl(&self.text, Stage::Vertex),
            "frag" => Shader::from_glsl(&self.text, Stage::Fragment),
            "comp" => Shader::from_glsl(&self.text, Stage::Compute),
            _ => Shader::from_wgsl(&self.text),
        };
        let shader = shader.map_err(|error| self.refuse(error, console))?;
        console.report(&self.path, &self.text, shader.warnings());
        Ok(shader)
    }

    /// Reports an error about this shader.
    pub(crate) fn refuse(&self, error: impl Into<Error>, console: &Console) -> Failure {
        console.report(&self.path, &self.text, error.into().diagnostics());
        Failure::Refused
    }
}
