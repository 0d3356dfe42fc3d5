//! What one entry point uses.

use chiaro_ir::{
    AddressSpace, CallGraph, Contents, Function, Global, Length, Module, Port, ResourceUses, Slot,
};

use crate::overrides::Overrides;
use crate::{EntryPoint, Mesh, Pair, Resource, Variable, layout, name};

/// `None` if the function is not an entry point.
pub(crate) fn describe(
    module: &Module,
    graph: &CallGraph,
    function: Function,
    uses: &ResourceUses,
    overrides: &Overrides,
) -> Option<EntryPoint> {
    let (data, types, globals) =
        (&module[function], &module.types, graph.reachable_globals(function));
    let in_space = |space| {
        globals
            .iter()
            .map(|&global| module.global_type(global))
            .filter(move |ty| ty.space() == Some(space))
    };
    // WebGPU counts each workgroup variable as a multiple of 16 bytes.
    let footprint = |ty| {
        (!types.contains(ty, Contents::OVERRIDE_SIZE))
            .then(|| u64::from(types.size(ty)).next_multiple_of(16))
    };
    let sampled = |(texture, sampler): (_, Option<_>)| Some((texture, sampler?));
    let pairs: Vec<_> = uses.textures(function).filter_map(sampled).collect();
    let resource = |&global: &Global| {
        let (at, value) = (module[global].binding?, module[global].value);
        let ty = module.type_name(module.type_of(value).pointee());
        let layout = layout::of(module, value, &pairs, uses.view_size(function, value))?;
        let length = types.binding_array_length(module.type_of(value));
        Some(Resource {
            name: name(module, value),
            group: at.group,
            binding: at.binding,
            ty,
            layout,
            is_array: length.is_some(),
            count: length.and_then(Length::fixed),
        })
    };
    let mut bindings: Vec<Resource> = globals.iter().filter_map(resource).collect();
    bindings.sort_by_key(|resource| (resource.group, resource.binding));
    let binding = |value| module[module.as_global(value)?].binding;
    let variables = |is_input| {
        let ports = module.ports(function).filter(|port| port.is_input == is_input);
        ports.map(|port| variable(module, port)).collect()
    };
    let entry = data.entry_point.as_ref()?;
    let mesh = entry.mesh.and_then(|mesh| {
        let (max_vertices, max_primitives) = (mesh.max_vertices, mesh.max_primitives);
        Some(Mesh { topology: module.topology(mesh)?, max_vertices, max_primitives })
    });
    Some(EntryPoint {
        name: module.function_name(function).to_owned(),
        stage: entry.stage,
        workgroup_size: module.workgroup_size(function),
        subgroup_size: entry.subgroup_size.and_then(|it| module.as_u32(it)),
        workgroup_memory: in_space(AddressSpace::Workgroup).map(footprint).sum(),
        immediate_size: in_space(AddressSpace::Immediate)
            .map(|ty| types.size(ty).saturating_add(3) / 4 * 4)
            .max()
            .unwrap_or(0),
        inputs: variables(true),
        outputs: variables(false),
        bindings,
        texture_sampler_pairs: pairs
            .iter()
            .filter_map(|pair| Some(Pair { texture: binding(pair.0)?, sampler: binding(pair.1)? }))
            .collect(),
        overrides: overrides.used_by(function, &globals),
        payload_size: entry.payload.map(|payload| types.size(module.type_of(payload))),
        mesh,
        early_depth_test: entry.early_depth_test,
        extensions: module.extensions_of(function, graph),
    })
}

fn variable(module: &Module, Port { name, ty, io, .. }: Port) -> Variable {
    let (location, color) = match io.slot {
        Slot::Location(location) => (Some(location), None),
        Slot::Color(color) => (None, Some(color)),
        Slot::Builtin(_) => (None, None),
    };
    Variable {
        name: name.map_or(String::new(), |name| module.names[name].to_owned()),
        ty: module.type_name(ty),
        location,
        builtin: io.builtin(),
        color,
        blend_src: io.blend_src,
        interpolation: io.interpolation,
        sampling: io.sampling,
        invariant: io.invariant,
        per_primitive: io.per_primitive,
    }
}
