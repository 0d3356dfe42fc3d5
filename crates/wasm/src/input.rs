//! Reading the shader of a call.

use std::collections::BTreeMap;
use std::io;
use std::sync::Mutex;

use chiaro::wesl::{File, Project, Resolver};
use chiaro::{Diagnostic, Error, Shader, Source};

use crate::diagnostics::{Message, Texts};
use crate::request::Request;
use crate::{Failure, Outcome};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The shader as the caller has it.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    /// WGSL.
    Text(&'a str),
    /// SPIR-V.
    Binary(&'a [u8]),
    /// WESL.
    Modules {
        /// The module with the entry points.
        root: &'a str,
        /// JSON that gives, for each package, the names that it uses for others.
        aliases: &'a str,
        /// Where the files come from.
        modules: &'a dyn Modules,
    },
}

/// The caller's files of WESL.
pub trait Modules: Sync {
    /// The name and the text of a module's file, if there is one. The error says why it cannot be read.
    fn file(&self, module: &str) -> Result<Option<(String, String)>, String>;

    /// As [`Resolver::children`].
    fn names_below(&self, parent: &str) -> Vec<String>;
}

/// A valid shader, and the texts that its spans point into.
pub(crate) struct Input {
    pub(crate) shader: Shader,
    pub(crate) texts: Texts,
}

impl Input {
    pub(crate) fn read(given: Given, request: &Request) -> Outcome<Self> {
        let (mut own_text, mut marked) = ("", Vec::new());
        let shader = match given {
            Given::Text(text) => {
                own_text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
                marked.extend(text.starts_with(BYTE_ORDER_MARK).then(|| request.name.clone()));
                Shader::from_wgsl_with(own_text, &request.reading)
            }
            Given::Binary(bytes) => from_spirv(bytes, request)?,
            Given::Modules { root, aliases, modules } => {
                let aliases = serde_json::from_str(aliases).map_err(|_| {
                    Failure::Misuse("each value of `aliases` must map names to names".into())
                })?;
                let marked = Mutex::new(&mut marked);
                let project = Project::new(Host { modules, aliases, marked });
                Shader::from_wesl(&project, root, &request.reading)
            }
        };
        let files = shader.as_ref().map_or_else(Error::files, Shader::files).cloned();
        let files = files.unwrap_or_else(|| Source::new(&request.name, own_text));
        let texts = Texts { files, marked };
        match shader {
            Ok(shader) => Ok(Self { shader, texts }),
            Err(error) => Err(Failure::Refused(texts.messages(error.diagnostics()))),
        }
    }

    pub(crate) fn warnings(&self) -> Vec<Message> {
        self.texts.messages(self.shader.warnings())
    }

    /// The shader's warnings, and then these.
    pub(crate) fn warnings_and(&self, more: &[Diagnostic]) -> Vec<Message> {
        self.texts.messages(&[self.shader.warnings(), more].concat())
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
    Err(Failure::Misuse("bytes are SPIR-V, which `chiaro/small` cannot read: give WGSL as a string".into()))
}

struct Host<'a> {
    modules: &'a dyn Modules,
    aliases: BTreeMap<String, BTreeMap<String, String>>,
    /// The names of the files that start with a byte order mark.
    marked: Mutex<&'a mut Vec<String>>,
}

impl Resolver for Host<'_> {
    fn read(&self, module: &str) -> io::Result<File> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "there is no file for it");
        let (name, text) =
            self.modules.file(module).map_err(io::Error::other)?.ok_or_else(missing)?;
        if text.starts_with(BYTE_ORDER_MARK)
            && let Ok(mut marked) = self.marked.lock()
        {
            marked.push(name.clone());
        }
        Ok(File::new(&name, &text))
    }

    fn package<'s>(&'s self, from: &str, name: &'s str) -> &'s str {
        self.aliases.get(from).and_then(|names| names.get(name)).map_or(name, String::as_str)
    }

    fn children(&self, parent: &str) -> Vec<String> {
        self.modules.names_below(parent)
    }
}
