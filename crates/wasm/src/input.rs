//! Reading the shader of a call.

use chiaro::wesl::{Project, Resolver};
use chiaro::{Diagnostic, Error, Shader, Source};

use crate::diagnostics::{Message, messages};
use crate::request::Request;
use crate::{Failure, Outcome};

/// The shader as the caller has it.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    /// WGSL.
    Text(&'a str),
    /// SPIR-V.
    Binary(&'a [u8]),
    /// WESL: the module with the entry points, and where all modules come from.
    Modules(&'a str, &'a dyn Resolver),
}

/// A valid shader, and the texts that its spans point into.
pub(crate) struct Input {
    pub(crate) shader: Shader,
    pub(crate) files: Source,
}

impl Input {
    pub(crate) fn read(given: Given, request: &Request) -> Outcome<Self> {
        let (shader, text) = match given {
            Given::Text(text) => {
                let text = text.strip_prefix('\u{feff}').unwrap_or(text);
                (Shader::from_wgsl_with(text, &request.reading), text)
            }
            Given::Binary(bytes) => (from_spirv(bytes, request)?, ""),
            Given::Modules(root, resolver) => {
                (Shader::from_wesl(&Project::new(resolver), root, &request.reading), "")
            }
        };
        let files = shader.as_ref().map_or_else(Error::files, Shader::files).cloned();
        let files = files.unwrap_or_else(|| Source::new(&request.name, text));
        match shader {
            Ok(shader) => Ok(Self { shader, files }),
            Err(error) => Err(Failure::Refused(messages(error.diagnostics(), &files))),
        }
    }

    pub(crate) fn warnings(&self) -> Vec<Message> {
        messages(self.shader.warnings(), &self.files)
    }

    /// The shader's warnings, and then these.
    pub(crate) fn warnings_and(&self, more: &[Diagnostic]) -> Vec<Message> {
        messages(&[self.shader.warnings(), more].concat(), &self.files)
    }

    pub(crate) fn refusal(&self, error: impl Into<Error>) -> Failure {
        Failure::Refused(self.warnings_and(error.into().diagnostics()))
    }
}

/// The fixed constants get their values at once, so that no remark says that they lack one.
#[cfg(feature = "whole")]
fn from_spirv(bytes: &[u8], request: &Request) -> Outcome<Result<Shader, Error>> {
    Ok(Shader::from_spirv_with(bytes, &request.spirv_in).and_then(|shader| {
        let shader = shader.with_dialect(request.reading.dialect);
        Ok(shader.specialized(&request.options)?.0.into_owned())
    }))
}

#[cfg(not(feature = "whole"))]
fn from_spirv(_: &[u8], _: &Request) -> Outcome<Result<Shader, Error>> {
    let message = "bytes are SPIR-V, which `chiaro/small` cannot read: give WGSL as a string";
    Err(Failure::Misuse(message.into()))
}
