//! What `chiaro compile` writes for one output, and where.

use std::path::{Path, PathBuf};

use chiaro::{Diagnostic, Output};
use chiaro_diagnostic::printable;

use crate::args::Compile;
use crate::console::{Console, Outcome};
use crate::format::{Format, glsl_stage};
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
///
/// Stages in GLSL often differ only in their extensions, as `a.vert` and `a.frag` do. Their results then
/// keep those.
pub(crate) fn destination(args: &Compile, input: &Path, extension: &str) -> Option<PathBuf> {
    let is_namesake = |other: &PathBuf| other != input && other.file_stem() == input.file_stem();
    if glsl_stage(input).is_some() && args.files.iter().any(is_namesake) {
        return stage_destination(args, input, &paths::extension(input), extension);
    }
    named(args, stem(input), extension)
}

/// Where the result for one stage of an input goes. Its name has the stage once.
pub(crate) fn stage_destination(
    args: &Compile,
    input: &Path,
    stage: &str,
    extension: &str,
) -> Option<PathBuf> {
    if paths::extension(stem(input)) == stage {
        return named(args, stem(input), extension);
    }
    named(args, stem(input), &format!("{stage}.{extension}"))
}

fn stem(input: &Path) -> &Path {
    let stem = input.file_stem().unwrap_or_default();
    if paths::is_standard(input) { "stdin".as_ref() } else { stem.as_ref() }
}

fn named(args: &Compile, stem: &Path, extension: &str) -> Option<PathBuf> {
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
