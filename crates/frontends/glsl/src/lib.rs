//! The front end for Vulkan's GLSL. It runs glslang, and reads the SPIR-V that comes out.
//!
//! ```no_run
//! use chiaro_glsl_reader::{Options, read};
//!
//! let options = Options::default().with_path("shaders/blur.comp").with_macro("RADIUS", "4");
//! let text = std::fs::read_to_string("shaders/blur.comp")?;
//! let module = read(&text, chiaro_ir::Stage::Compute, &options)?.spirv.module;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! glslang never opens the user's files. It gets copies in a temporary folder, named by number. So no
//! name or encoding can confuse it, and the files that a shader needs are known before it runs.

mod copies;
mod debug_info;
mod directives;
mod files;
mod glslang;
mod messages;
mod options;

use std::path::PathBuf;

use chiaro_diagnostic::{Diagnostic, Source};
use chiaro_ir::Stage;

use self::files::Files;
use self::messages::Message;
pub use self::options::Options;

/// A shader that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// What the SPIR-V reader made of it. It always has its source.
    pub spirv: chiaro_spirv_reader::Parsed,
    /// What glslang said as it accepted the shader. They point into the same source.
    pub warnings: Vec<Diagnostic>,
    /// The SPIR-V that was read, with the names and texts of the shader's files.
    pub binary: Vec<u8>,
}

/// Why a shader was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The errors and warnings. At least one is an error.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that they point into.
    pub source: Source,
    /// Whether glslang could not be run, which says nothing about the shader.
    pub is_io: bool,
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let lines: Vec<_> = self.diagnostics.iter().map(ToString::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}

/// Reads one stage. Its entry point is `main`.
pub fn read(text: &str, stage: Stage, options: &Options) -> Result<Parsed, Error> {
    let files = Files::gather(text, options);
    let refuse = |messages, is_io| {
        let (source, diagnostics) = messages::place(messages, &files, None);
        Error { diagnostics, source, is_io }
    };
    if let Some(fault) = files.root().fault() {
        return Err(refuse(vec![Message::in_file(0, fault)], false));
    }
    glslang::check_macros(options).map_err(|error| refuse(vec![error.into()], false))?;
    let run = glslang::run(&copies::of(&files), stage, options)
        .map_err(|error| refuse(vec![error.into()], true))?;
    let messages = messages::of(&run, &files);
    let is_refused = messages.iter().any(Message::is_error);
    let Some(binary) = run.binary.filter(|_| !is_refused) else {
        return Err(refuse(messages, false));
    };
    let binary = debug_info::restore(&binary, &files).unwrap_or(binary);
    match chiaro_spirv_reader::read(&binary, &options.spirv) {
        Ok(mut spirv) => {
            let (source, warnings) = messages::place(messages, &files, spirv.source.take());
            spirv.source = Some(source);
            Ok(Parsed { spirv, warnings, binary })
        }
        Err(error) => {
            let (source, mut diagnostics) = messages::place(messages, &files, error.source);
            diagnostics.push(error.diagnostic);
            Err(Error { diagnostics, source, is_io: false })
        }
    }
}

/// The other files that decide what a shader is: each place where an `#include` is looked for. Some may
/// not exist. Conditions are not evaluated, so the list holds for any macros. No program is run.
pub fn dependencies(text: &str, options: &Options) -> Vec<PathBuf> {
    Files::gather(text, options).sought.into_iter().collect()
}
