//! What `chiaro compile` writes for one output.

use chiaro::{Diagnostic, Error, Output};
use serde_json::{Value, json};

use super::names::Destination;
use crate::console::{Console, Outcome};
use crate::files;
use crate::format::Format;

pub(super) struct Product {
    pub(super) destination: Destination,
    code: Vec<u8>,
    statistics: Option<String>,
    reflection: Option<Value>,
}

impl Product {
    /// `reflect` describes the shader. It is called only if the destination has a place for that.
    pub(super) fn new(
        code: Vec<u8>,
        destination: Destination,
        reflect: impl FnOnce() -> Result<Value, Error>,
    ) -> Result<Self, Error> {
        let reflection = destination.reflection.is_some().then(reflect).transpose()?;
        Ok(Self { destination, code, statistics: None, reflection })
    }

    pub(super) fn of_output(
        output: &Output,
        format: Format,
        stats: bool,
        destination: Destination,
        reflect: impl FnOnce() -> Result<Value, Error>,
    ) -> Result<Self, Error> {
        let code = if format == Format::SpirvAssembly
            && let Output::Spirv(output) = output
        {
            output.disassemble()?.into_bytes()
        } else {
            output.to_bytes().into_owned()
        };
        let mut product = Self::new(code, destination, reflect)?;
        if let (Some(json), Some(target)) = (&mut product.reflection, format.target()) {
            json["targets"][target.name()] = json!(output);
        }
        if stats && let Output::Amdgpu(output) = output {
            product.statistics = Some(statistics(output)?);
        }
        Ok(product)
    }

    /// Code that has no file goes to standard output, unless there are statistics to show instead.
    ///
    /// The reflection comes first, so that code which looks fresh has a fresh reflection.
    pub(super) fn write(&self, console: &Console) -> Outcome {
        let Destination { subject, code: path, reflection } = &self.destination;
        if let Some(json) = &self.reflection {
            files::write(reflection.as_deref(), format!("{json:#}\n").as_bytes(), console)?;
        }
        match (&self.statistics, path.as_deref()) {
            (None, path) => files::write(path, &self.code, console),
            (Some(statistics), None) => files::write(None, statistics.as_bytes(), console),
            (Some(statistics), Some(path)) => {
                files::write(Some(path), &self.code, console)?;
                files::write_beside([path], &format!("{subject}:\n{statistics}"), console)
            }
        }
    }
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
