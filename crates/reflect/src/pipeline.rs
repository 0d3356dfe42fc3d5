//! The stages of one pipeline together, by WebGPU's "validating inter-stage interfaces" and "default
//! pipeline layout", and by wgpu's rules for meshes.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use chiaro_ir::{Binding, CallGraph, Diagnostic, Function, Module, ResourceUses, Span, Stage};

use crate::overrides::Overrides;
use crate::{
    EntryPoint, Layout, Pipeline, PipelineResource, Resource, SampleType, SamplerKind, entry_point,
    interfaces,
};

/// An entry point, with its module.
pub(crate) type Shader<'m> = (&'m Module, Function);

/// Checks that a vertex or mesh shader can feed a fragment shader, and merges their layouts. An error
/// has its place in the fragment shader. The limits of a device are not checked.
pub fn pipeline(vertex: Shader, fragment: Shader) -> Result<Pipeline, Diagnostic> {
    let mut pipeline = Pipeline {
        task: None,
        vertex: vertex.0.function_name(vertex.1).into(),
        fragment: fragment.0.function_name(fragment.1).into(),
        bindings: Vec::new(),
        immediate_size: 0,
    };
    let described = [describe(vertex)?, describe(fragment)?];
    interfaces::check_varyings(vertex, fragment)?;
    lay_out(&mut pipeline, [vertex, fragment].into_iter().zip(described))?;
    Ok(pipeline)
}

/// Like [`pipeline()`], with a task shader before the mesh shader. An error about the payload has its
/// place in the mesh shader, and one about a binding in the later of the two stages that disagree.
pub fn task_pipeline(task: Shader, mesh: Shader, fragment: Shader) -> Result<Pipeline, Diagnostic> {
    let described = [describe(task)?, describe(mesh)?, describe(fragment)?];
    interfaces::check_payload(&described[0], &described[1], mesh.0[mesh.1].span)?;
    let mut pipeline =
        Pipeline { task: Some(described[0].name.clone()), ..pipeline(mesh, fragment)? };
    lay_out(&mut pipeline, [task, mesh, fragment].into_iter().zip(described))?;
    Ok(pipeline)
}

fn describe((module, function): Shader) -> Result<EntryPoint, Diagnostic> {
    let graph = CallGraph::new(module);
    let (uses, overrides) = (ResourceUses::new(module, &graph), Overrides::new(module, &graph));
    entry_point::describe(module, &graph, function, &uses, &overrides).ok_or_else(|| {
        Diagnostic::error(format!("`{}` is no entry point", module.function_name(function)))
    })
}

/// Gives a pipeline the bindings and the immediate data that suit all of these stages.
fn lay_out<'m>(
    pipeline: &mut Pipeline,
    stages: impl Iterator<Item = (Shader<'m>, EntryPoint)>,
) -> Result<(), Diagnostic> {
    // Each binding, with the first shader that uses it.
    let mut bindings = BTreeMap::new();
    for (shader, entry) in stages {
        pipeline.immediate_size = pipeline.immediate_size.max(entry.immediate_size);
        for resource in entry.bindings {
            let binding = Binding::new(resource.group, resource.binding);
            let own = shared(resource, visibility(entry.stage));
            match bindings.entry(binding) {
                Entry::Vacant(place) => _ = place.insert((own, shader)),
                Entry::Occupied(place) => {
                    let (known, first) = place.into_mut();
                    join(known, &own).ok_or_else(|| conflict(*first, shader, binding))?;
                }
            }
        }
    }
    pipeline.bindings = bindings.into_values().map(|(resource, _)| resource).collect();
    Ok(())
}

/// The flag of a stage. The first three are those of WebGPU's `GPUShaderStage`.
pub fn visibility(stage: Stage) -> u32 {
    match stage {
        Stage::Vertex => 1,
        Stage::Fragment => 2,
        Stage::Compute => 4,
        Stage::Task => 8,
        Stage::Mesh => 16,
    }
}

fn shared(resource: Resource, visibility: u32) -> PipelineResource {
    let Resource { name, group, binding, layout, is_array, count, .. } = resource;
    PipelineResource { name, group, binding, visibility, layout, is_array, count }
}

/// Makes an entry suit another stage too. `None` if no entry can suit both.
fn join(known: &mut PipelineResource, other: &PipelineResource) -> Option<()> {
    known.layout =
        merge(&known.layout, &other.layout).filter(|_| known.is_array == other.is_array)?;
    known.count = known.count.zip(other.count).map(|(first, second)| first.max(second));
    known.visibility |= other.visibility;
    Some(())
}

/// The one layout that suits both uses of a binding, if there is any.
pub fn merge(first: &Layout, second: &Layout) -> Option<Layout> {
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
        (
            Layout::AccelerationStructure { vertex_return: a },
            Layout::AccelerationStructure { vertex_return: b },
        ) => {
            [*a, *b] = [*a || *b; 2];
        }
        _ => {}
    }
    (first == second).then_some(first)
}

fn conflict(earlier: Shader, later: Shader, binding: Binding) -> Diagnostic {
    let find = |(module, function): Shader| {
        let globals = CallGraph::new(module).reachable_globals(function);
        let global = globals.into_iter().find(|&it| module[it].binding == Some(binding))?;
        let ty = module.global_type(global);
        let name = module.global_name(global);
        let name = match module.types.binding_array_length(ty).filter(|_| ty.is_pointer()) {
            Some(_) => format!("{name}: {}", module.type_name(ty.pointee())),
            None => name.to_owned(),
        };
        let declaration = match ty.space() {
            Some(space) if ty.access().can_write() => format!("var<{space}, read_write> {name}"),
            Some(space) => format!("var<{space}> {name}"),
            None => format!("var {name}: {}", module.type_name(ty)),
        };
        Some((declaration, module.span(module[global].value)))
    };
    let [(theirs, _), (own, span)] =
        [earlier, later].map(|stage| find(stage).unwrap_or((String::new(), Span::NONE)));
    Diagnostic::error(format!("the stages disagree on what is bound at {binding}"))
        .at(span)
        .with_note(format!(
            "this is `{own}`, and the {} shader has `{theirs}`",
            interfaces::stage_name(earlier)
        ))
}
