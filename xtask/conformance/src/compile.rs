//! From a case to a module and the options to compile it with.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use chiaro_diagnostic::{Diagnostic, Location};
use chiaro_ir::Module;
use chiaro_lowering::{Format, Options};
use chiaro_transform::Pipeline;

use crate::cases::{Draw, Execution, Shader};

/// A diagnostic as an error whose first line has its place and message.
pub fn describe(diagnostic: &Diagnostic, source: &str) -> anyhow::Error {
    let at = Location::of(source, diagnostic.span().range().start as u32);
    anyhow!(
        "{}:{}: {}\n{}",
        at.line,
        at.column,
        diagnostic.message(),
        diagnostic.render("shader", source)
    )
}

/// The first of the diagnostics that is an error.
pub fn first_error(diagnostics: &[Diagnostic]) -> &Diagnostic {
    diagnostics.iter().find(|diagnostic| diagnostic.is_error()).expect("a refusal has an error")
}

/// Starts the source of a case that is a SPIR-V binary, in hexadecimal.
pub const SPIRV_PREFIX: &str = "SPIR-V ";

/// A verified module, from WGSL, from a compute shader in GLSL, or from SPIR-V.
pub fn parse(source: &str) -> Result<Module> {
    if let Some(spirv) = source.strip_prefix(SPIRV_PREFIX) {
        return Ok(chiaro_naga::read_spirv(&hex::decode(spirv)?)?);
    }
    if source.starts_with("#version") {
        return chiaro_naga::read_glsl(source, chiaro_ir::Stage::Compute)
            .map_err(|error| describe(&error, source));
    }
    let parsed = chiaro_wgsl_reader::parse(source)
        .map_err(|errors| describe(first_error(&errors), source))?;
    parsed.module.verify().map_err(|error| describe(&error, source))?;
    Ok(parsed.module)
}

/// It verifies after every pass.
pub fn pipeline() -> Pipeline<'static> {
    Pipeline::new().with_verify(true)
}

pub fn options(entry_point: Option<&str>, overrides: &BTreeMap<String, f64>) -> Options {
    let options = Options::default().with_entry_point(entry_point.map(Into::into));
    overrides.iter().fold(options, |options, (name, &value)| options.with_override(name, value))
}

/// The defaults, and the promise about the first vertex, which the harness keeps.
pub fn glsl_options() -> chiaro_glsl_writer::Options {
    chiaro_glsl_writer::Options::default().with_first_vertex_convention(true)
}

fn format(name: &str) -> Format {
    match name.to_lowercase().as_str() {
        "r32sint" => Format::R32Sint,
        "r32uint" => Format::R32Uint,
        _ => Format::R32Float,
    }
}

impl Shader {
    /// For one entry point, or for all.
    pub fn options(&self, module: &Module, entry_point: Option<&str>) -> Options {
        let mut options = options(entry_point, &self.overrides(module));
        let members = |flag| {
            self.flag(flag).filter_map(|(member, value)| Some((member.parse().ok()?, value)))
        };
        options.pixel_local.attachments.extend(
            members("--pixel-local-attachments")
                .filter_map(|(member, at)| Some((member, at.parse().ok()?))),
        );
        options.pixel_local.formats.extend(
            members("--pixel-local-attachment-formats")
                .map(|(member, name)| (member, format(name))),
        );
        options
    }
}

impl Execution {
    /// The compute shader, or the vertex and then the fragment shader.
    pub fn entry_points(&self) -> impl Iterator<Item = &str> {
        self.scene.draw.iter().map(|draw| draw.vertex_entry.as_str()).chain([self.entry.as_str()])
    }

    /// Hands a back end the module and the options for each entry point.
    pub fn compile<T>(
        &self,
        back_end: impl Fn(Module, &Options, &mut Pipeline) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>> {
        let module = parse(&self.wgsl)?;
        let mut options = options(None, &self.constants);
        for (member, (at, texels)) in
            (0..).zip(self.scene.draw.iter().flat_map(Draw::pixel_local_targets))
        {
            options.pixel_local.attachments.insert(member, at);
            options.pixel_local.formats.insert(member, format(texels.name()));
        }
        let compile = |entry: &str| {
            back_end(
                module.clone(),
                &options.clone().with_entry_point(Some(entry.into())),
                &mut pipeline(),
            )
        };
        self.entry_points()
            .map(|entry| compile(entry).map_err(|error| describe(&error, &self.wgsl)))
            .collect()
    }
}
