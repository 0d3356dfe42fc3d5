//! `flat` outputs. WGSL takes them from a primitive's first vertex, and OpenGL from its last.
//!
//! That makes no difference if all vertices of an instance give the same value. Core ES cannot
//! change the vertex, so any other output is refused, unless the host promises to change it.

mod dependence;

use std::collections::BTreeSet;

use chiaro_ir::{
    AddressSpace, Diagnostic, Function, Interpolation, Io, Module, Port, Sampling, Stage, Value,
};

use self::dependence::Dependence;
use crate::Options;

/// Fails if a lowered module needs the host's promise and lacks it. Returns whether it needs it.
pub(crate) fn check(
    module: &Module,
    partner: Option<&Module>,
    options: &Options,
) -> Result<bool, Diagnostic> {
    let makes_vertices =
        |&it: &Function| matches!(module[it].stage(), Some(Stage::Vertex | Stage::Mesh));
    let Some(entry) = module.entry_points().find(makes_vertices) else { return Ok(false) };
    let read: Option<BTreeSet<u32>> = partner.map(|partner| {
        let inputs = partner.entry_points().flat_map(|entry| partner.varyings(entry));
        inputs.map(|(location, _)| location).collect()
    });
    let mut outputs = module
        .varyings(entry)
        .filter(|(location, port)| {
            is_from_first_vertex(port.io)
                && read.as_ref().is_none_or(|read| read.contains(location))
        })
        .peekable();
    if outputs.peek().is_none() {
        return Ok(false);
    }
    // A mesh has no variable for each output, and any of them may differ.
    let dependence = module.mesh(entry).is_none().then(|| Dependence::of(module, entry));
    let differs = |port: &Port| {
        let is_it = |&&it: &&Value| {
            module.type_of(it).space() == Some(AddressSpace::Output)
                && module.as_global(it).is_some_and(|it| module[it].io == Some(port.io))
        };
        let output = module.interface(entry).iter().find(is_it);
        dependence.as_ref().zip(output).is_none_or(|(it, &output)| it.may_differ_by_vertex(output))
    };
    match outputs.map(|(_, port)| port).find(differs) {
        Some(port) if !options.first_vertex_convention => Err(refusal(module, port)),
        differing => Ok(differing.is_some()),
    }
}

/// Whether an output must come from the first vertex.
fn is_from_first_vertex(io: Io) -> bool {
    io.interpolation == Some(Interpolation::Flat)
        && io.sampling != Some(Sampling::Either)
        && !io.per_primitive
}

fn refusal(module: &Module, output: Port) -> Diagnostic {
    let name = output.name.map_or("", |name| &module.names[name]);
    Diagnostic::error(format!(
        "OpenGL would take the flat output `{name}` from a primitive's last vertex, not its first"
    ))
    .at(output.span)
    .with_note("its value may differ between the vertices of a primitive")
    .with_help(
        "write `@interpolate(flat, either)` in both stages, or set the option `first_vertex_convention` \
         to promise that the host calls `glProvokingVertex(GL_FIRST_VERTEX_CONVENTION)`",
    )
}
