//! `flat` outputs. WGSL takes them from a primitive's first vertex, and OpenGL from its last.
//!
//! That makes no difference if all vertices of an instance give the same value. Core ES cannot
//! change the vertex, so any other output is refused, unless the host promises to change it.

mod dependence;

use std::collections::BTreeSet;

use chiaro_ir::{
    AddressSpace, Diagnostic, Function, Interpolation, Module, Sampling, Slot, Stage, Value,
};

use self::dependence::Dependence;
use crate::Options;

/// Fails if a lowered module needs the host's promise and lacks it. Returns whether it needs it.
pub(crate) fn check(
    module: &Module,
    partner: Option<&Module>,
    options: &Options,
) -> Result<bool, Diagnostic> {
    let Some(entry) = module.entry_points_of(Stage::Vertex).next() else {
        return Ok(false);
    };
    let read: Option<BTreeSet<u32>> = partner.map(|partner| {
        let inputs = partner.entry_points().flat_map(|entry| partner.varyings(entry));
        inputs.map(|(location, _)| location).collect()
    });
    let mut outputs = from_first_vertex(module, entry)
        .filter(|(location, _)| read.as_ref().is_none_or(|read| read.contains(location)))
        .peekable();
    if outputs.peek().is_none() {
        return Ok(false);
    }
    let dependence = Dependence::of(module, entry);
    match outputs.find(|&(_, output)| dependence.may_differ_by_vertex(output)) {
        Some((_, output)) if !options.first_vertex_convention => Err(refusal(module, output)),
        differing => Ok(differing.is_some()),
    }
}

/// The location and variable of each output that must come from the first vertex.
fn from_first_vertex(module: &Module, entry: Function) -> impl Iterator<Item = (u32, Value)> {
    module.interface(entry).iter().filter_map(|&variable| {
        let io = module[module.as_global(variable)?].io?;
        let Slot::Location(location) = io.slot else { return None };
        let is_wanted = module.type_of(variable).space() == Some(AddressSpace::Output)
            && io.interpolation == Some(Interpolation::Flat)
            && io.sampling != Some(Sampling::Either);
        is_wanted.then_some((location, variable))
    })
}

fn refusal(module: &Module, output: Value) -> Diagnostic {
    let name = module.name_str(output).unwrap_or_default();
    Diagnostic::error(format!(
        "OpenGL would take the flat output `{name}` from a primitive's last vertex, not its first"
    ))
    .at(module.span(output))
    .with_note("its value may differ between the vertices of a primitive")
    .with_help(
        "write `@interpolate(flat, either)` in both stages, or set the option `first_vertex_convention` \
         to promise that the host calls `glProvokingVertex(GL_FIRST_VERTEX_CONVENTION)`",
    )
}
