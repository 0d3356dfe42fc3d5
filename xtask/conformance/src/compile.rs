//! From a case to a module and the options to compile it with.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use chiaro_diagnostic::{Diagnostic, Location};
use chiaro_ir::Module;
use chiaro_lowering::{ArraySize, Format, Options};
use chiaro_transform::Pipeline;
use chiaro_wgsl_reader::{Dialect, ReadOptions};

use crate::cases::{Draw, Execution, Geometry, Shader, Variant};

/// Turns a diagnostic into an error whose first line has its line, column and message.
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

/// The message of an error that [`describe`] made, if its diagnostic has a place in the shader.
pub fn placed_message(error: &str) -> Option<&str> {
    let (place, message) = error.lines().next()?.split_once(": ")?;
    let (line, column) = place.split_once(':')?;
    (line.parse::<u32>().ok()? * column.parse::<u32>().ok()? > 1).then_some(message)
}

/// The first of the diagnostics that is an error.
pub fn first_error(diagnostics: &[Diagnostic]) -> &Diagnostic {
    diagnostics.iter().find(|diagnostic| diagnostic.is_error()).expect("a refusal has an error")
}

/// The line by which a case asks to be read in wgpu's dialect.
pub const WGPU_DIALECT: &str = "// dialect: wgpu";

/// Whether the source has that line.
pub fn is_in_wgpu_dialect(source: &str) -> bool {
    source.lines().any(|line| line == WGPU_DIALECT)
}

/// Reads a case's source into a verified module. The source is WGSL, the text that stands for
/// [SPIR-V or GLSL](crate::readers), or the recipe of a variant of WESL.
pub fn parse(source: &str) -> Result<Module> {
    if let Some(parsed) = crate::readers::read(source) {
        return Ok(parsed?.module);
    }
    if let Some(linked) = Variant::link_source(source, ReadOptions::default()) {
        return linked;
    }
    let dialect = if is_in_wgpu_dialect(source) { Dialect::Wgpu } else { Dialect::default() };
    let parsed =
        chiaro_wgsl_reader::parse_with(source, &ReadOptions::default().with_dialect(dialect))
            .map_err(|errors| describe(first_error(&errors), source))?;
    parsed.module.verify().map_err(|error| describe(&error, source))?;
    Ok(parsed.module)
}

/// Makes a pipeline that verifies the module after every pass.
pub fn pipeline() -> Pipeline<'static> {
    Pipeline::new().with_verify(true)
}

/// Makes the shared options that choose this entry point (or all, with `None`) and set these
/// overrides.
pub fn options(entry_point: Option<&str>, overrides: &BTreeMap<String, f64>) -> Options {
    let options = Options::default().with_entry_point(entry_point.map(Into::into));
    overrides.iter().fold(options, |options, (name, &value)| options.with_override(name, value))
}

/// As [`glsl_options`], with two views for a source that has `view_index`.
pub fn glsl_options_for(source: &str) -> chiaro_glsl_writer::Options {
    glsl_options().with_views(source.contains("view_index)").then_some(2))
}

/// The default GLSL options, plus the host's promise that flat inputs come from the first vertex of
/// a triangle. The GL harness keeps that promise.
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
    /// Makes the options that the `// flags:` line asks for, to compile one entry point or, with
    /// `None`, all of them.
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
    /// The names of the entry points to run: the compute shader, or the stages of the draw in
    /// their order.
    pub fn entry_points(&self) -> impl Iterator<Item = &str> {
        let task = self.scene.draw.iter().filter_map(|draw| match &draw.geometry {
            Geometry::Mesh { task_entry } => task_entry.as_deref(),
            Geometry::Vertices { .. } => None,
        });
        let vertex = self.scene.draw.iter().map(|draw| draw.vertex_entry.as_str());
        task.chain(vertex).chain([self.entry.as_str()])
    }

    /// Calls `back_end` once for each of the case's entry points, with the module and the options
    /// for it.
    pub fn compile<T>(
        &self,
        back_end: impl Fn(Module, &Options, &mut Pipeline) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>> {
        self.compile_module(&parse(&self.wgsl)?, back_end)
    }

    /// Like [`compile`](Self::compile), for a module that came from the source by another way.
    pub fn compile_module<T>(
        &self,
        module: &Module,
        back_end: impl Fn(Module, &Options, &mut Pipeline) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>> {
        let mut options = options(None, &self.constants);
        let sizes = self
            .scene
            .arrays
            .iter()
            .map(|(&binding, all)| ArraySize { binding, size: all.len() as u32 });
        options.binding_array_sizes = sizes.collect();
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
