//! What `chiaro compile` writes for one output, and where.

use std::path::{Path, PathBuf};

use chiaro::{Diagnostic, Output};
use chiaro_diagnostic::printable;

use crate::args::Compile;
use crate::console::{Console, Outcome};
use crate::format::Format;
use crate::{files, paths};

pub(crate) struct Product {
    code: Vec<u8>,
    statistics: Option<String>,
}

impl Product {
    pub(crate) fn of_text(text: String) -> Self {
        Self { code: text.into_bytes(), statistics: None }
    }

    pub(crate) fn of_output(
        output: &Output,
        format: Format,
        stats: bool,
    ) -> Result<Self, Diagnostic> {
        let statistics = if stats && let Output::Amdgpu(output) = output {
            Some(statistics(output)?)
        } else {
            None
        };
        let code = if format == Format::SpirvAssembly
            && let Output::Spirv(output) = output
        {
            output.disassemble()?.into_bytes()
        } else {
            output.to_bytes().into_owned()
        };
        Ok(Self { code, statistics })
    }

    /// Writes the code to `destination`. Without one it goes to standard output, unless there are
    /// statistics to show instead. If both are written, `title` heads the statistics.
    pub(crate) fn write(
        &self,
        destination: Option<&Path>,
        title: &str,
        console: &Console,
    ) -> Outcome {
        match (&self.statistics, destination) {
            (None, _) => files::write(destination, &self.code, console),
            (Some(statistics), None) => files::write(None, statistics.as_bytes(), console),
            (Some(statistics), Some(destination)) => {
                files::write(Some(destination), &self.code, console)?;
                let statistics = format!("{}:\n{statistics}", printable(title));
                files::write_beside([destination], &statistics, console)
            }
        }
    }
}

/// Where the result for an input goes. `None` is standard output.
pub(crate) fn destination(args: &Compile, input: &Path, extension: &str) -> Option<PathBuf> {
    let stem = if paths::is_standard(input) {
        "stdin".as_ref()
    } else {
        input.file_stem().unwrap_or_default()
    };
    args.out_dir
        .as_ref()
        .map(|directory| directory.join(stem).with_added_extension(extension))
        .or(args.output.clone())
}

/// The table of arguments, and the registers that `llc` needs for the shader.
fn statistics(output: &chiaro::amdgpu::Output) -> Result<String, Diagnostic> {
    let cannot = |error| Diagnostic::error(format!("cannot get statistics from `llc`: {error}"));
    let usage = match output.statistics().map_err(cannot)? {
        Some(usage) => usage.to_string(),
        None => "`llc` is not on PATH, so the registers used are unknown".into(),
    };
    Ok(format!("{}\n{}\n", output.args, usage.trim_end()))
}
