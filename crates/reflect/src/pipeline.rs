//! A vertex and a fragment shader together, by WebGPU's "validating inter-stage interfaces" and
//! "default pipeline layout".

use std::collections::BTreeMap;

use chiaro_ir::{
    Binding, CallGraph, Diagnostic, Function, Interpolation, Module, Port, ResourceUses, Sampling,
    Span,
};

use crate::overrides::Overrides;
use crate::{
    EntryPoint, Layout, Pipeline, PipelineResource, Resource, SampleType, SamplerKind, entry_point,
};

/// The flags of WebGPU's `GPUShaderStage`.
const VERTEX: u32 = 1;
const FRAGMENT: u32 = 2;

/// An entry point, with its module.
type Stage<'m> = (&'m Module, Function);

/// Checks that a vertex shader can feed a fragment shader, and merges their layouts. An error has
/// its place in the fragment shader. The limits of a device are not checked.
pub fn pipeline(vertex: Stage, fragment: Stage) -> Result<Pipeline, Diagnostic> {
    let (first, second) = (describe(vertex)?, describe(fragment)?);
    check_varyings(vertex, fragment)?;
    let mut bindings = BTreeMap::new();
    for resource in first.bindings {
        bindings.insert((resource.group, resource.binding), shared(resource, VERTEX));
    }
    for resource in second.bindings {
        let Some(known) = bindings.get_mut(&(resource.group, resource.binding)) else {
            bindings.insert((resource.group, resource.binding), shared(resource, FRAGMENT));
            continue;
        };
        known.layout = merge(&known.layout, &resource.layout)
            .ok_or_else(|| conflict(vertex, fragment, &resource))?;
        known.visibility |= FRAGMENT;
    }
    Ok(Pipeline {
        vertex: first.name,
        fragment: second.name,
        bindings: bindings.into_values().collect(),
        immediate_size: first.immediate_size.max(second.immediate_size),
    })
}

fn describe((module, function): Stage) -> Result<EntryPoint, Diagnostic> {
    let graph = CallGraph::new(module);
    let (uses, overrides) = (ResourceUses::new(module, &graph), Overrides::new(module, &graph));
    entry_point::describe(module, &graph, function, &uses, &overrides).ok_or_else(|| {
        Diagnostic::error(format!("`{}` is no entry point", module.function_name(function)))
    })
}

fn check_varyings(vertex: Stage, fragment: Stage) -> Result<(), Diagnostic> {
    let outputs: BTreeMap<u32, Port> = vertex.0.varyings(vertex.1).collect();
    let name = vertex.0.function_name(vertex.1);
    for (location, input) in fragment.0.varyings(fragment.1) {
        let message = match outputs.get(&location) {
            Some(output) if output.feeds(&input, &fragment.0.types) => continue,
            None => format!("the vertex shader `{name}` has no output at location {location}"),
            Some(output) => {
                let [given, taken] = if output.ty == input.ty {
                    [output, &input].map(|port| attribute(port.interpolation()))
                } else {
                    [vertex.0.type_name(output.ty), fragment.0.type_name(input.ty)]
                };
                format!(
                    "location {location} is `{taken}` here, but `{given}` in the vertex shader `{name}`"
                )
            }
        };
        return Err(Diagnostic::error(message).at(input.span).with_note(
            "each input of a fragment shader needs an output with its location, type and interpolation",
        ));
    }
    Ok(())
}

fn attribute((interpolation, sampling): (Interpolation, Sampling)) -> String {
    format!("@interpolate({interpolation}, {sampling})")
}

fn shared(resource: Resource, visibility: u32) -> PipelineResource {
    let Resource { name, group, binding, layout, .. } = resource;
    PipelineResource { name, group, binding, visibility, layout }
}

/// The one layout that suits both uses of a binding, if there is any.
fn merge(first: &Layout, second: &Layout) -> Option<Layout> {
    use SampleType::{Float, UnfilterableFloat};
    use SamplerKind::{Filtering, NonFiltering};
    // Each arm gives both layouts the value that suits both. They must agree in all the rest.
    let (mut first, mut second) = (first.clone(), second.clone());
    match (&mut first, &mut second) {
        (
            Layout::Buffer { min_binding_size: a, .. },
            Layout::Buffer { min_binding_size: b, .. },
        ) => {
            [*a, *b] = [(*a).max(*b); 2];
        }
        (Layout::Texture { sample_type: a, .. }, Layout::Texture { sample_type: b, .. })
            if matches!((*a, *b), (Float, UnfilterableFloat) | (UnfilterableFloat, Float)) =>
        {
            [*a, *b] = [Float; 2];
        }
        // A filtering sampler may only meet float textures, and the other kind may meet any.
        (Layout::Sampler { kind: a }, Layout::Sampler { kind: b })
            if matches!((*a, *b), (Filtering, NonFiltering) | (NonFiltering, Filtering)) =>
        {
            [*a, *b] = [NonFiltering; 2];
        }
        _ => {}
    }
    (first == second).then_some(first)
}

fn conflict(vertex: Stage, fragment: Stage, resource: &Resource) -> Diagnostic {
    let binding = Binding::new(resource.group, resource.binding);
    let find = |(module, function): Stage| {
        let globals = CallGraph::new(module).reachable_globals(function);
        let global = globals.into_iter().find(|&it| module[it].binding == Some(binding))?;
        let ty = module.global_type(global);
        let name = module.global_name(global);
        let declaration = match ty.space() {
            Some(space) if ty.access().can_write() => format!("var<{space}, read_write> {name}"),
            Some(space) => format!("var<{space}> {name}"),
            None => format!("var {name}: {}", module.type_name(ty)),
        };
        Some((declaration, module.span(module[global].value)))
    };
    let [(theirs, _), (own, span)] =
        [vertex, fragment].map(|stage| find(stage).unwrap_or((String::new(), Span::NONE)));
    Diagnostic::error(format!("the stages disagree on what is bound at {binding}"))
        .at(span)
        .with_note(format!("this is `{own}`, and the vertex shader has `{theirs}`"))
}
