//! The end of a mesh shader: all invocations share the copying of its vertices and primitives.

use chiaro_ir::{Builder, Builtin, BuiltinValue, Function, Mesh, Module, Value};

use crate::MeshOutputs;

pub(crate) fn hand_over(
    options: &MeshOutputs,
    module: &mut Module,
    entry: Function,
    invocations: u32,
) {
    let mesh = module[entry].entry_point.as_mut().and_then(|entry| entry.mesh.as_mut());
    let Some((Some(variable), mesh)) = mesh.map(|mesh| (mesh.variable.take(), *mesh)) else {
        return;
    };
    let members = [
        BuiltinValue::VertexCount,
        BuiltinValue::PrimitiveCount,
        BuiltinValue::Vertices,
        BuiltinValue::Primitives,
    ];
    let ty = module.type_of(variable).pointee();
    let members = members.map(|builtin| module.builtin_member(ty, builtin).unwrap_or_default());
    let index = module.builtin_input(entry, BuiltinValue::LocalInvocationIndex);
    let (body, span) = (module[entry].body, module[entry].span);
    let mut b = module.at_end(body);
    b.set_span(span);
    b.builtin(Builtin::WorkgroupBarrier, &[]);

    let [vertex_count, primitive_count, vertices, primitives] =
        members.map(|at| b.member(variable, at));
    let vertex_count =
        b.named("vertex_count", b.min(b.load(vertex_count), b.u32(mesh.max_vertices)));
    let mut primitive_count = b.min(b.load(primitive_count), b.u32(mesh.max_primitives));
    if options.index_checks {
        primitive_count = b.select(primitive_count, b.u32(0), b.eq(vertex_count, b.u32(0)));
    }
    b.builtin(Builtin::SetMeshCounts, &[vertex_count, b.named("primitive_count", primitive_count)]);

    let share = |b: &mut Builder, count, limit, copy: &dyn Fn(&mut Builder, Value)| match limit
        <= invocations
    {
        true => b.if_then(b.lt(index, count), |b| copy(b, index)),
        false => b.for_range(index, count, b.u32(invocations), copy),
    };
    share(&mut b, vertex_count, mesh.max_vertices, &|b, at| {
        b.builtin(Builtin::SetMeshVertex, &[at, b.load(b.index(vertices, at))]);
    });
    share(&mut b, primitive_count, mesh.max_primitives, &|b, at| {
        let mut primitive = b.load(b.index(primitives, at));
        if options.index_checks {
            primitive = with_indices_below(b, mesh, primitive, vertex_count);
        }
        b.builtin(Builtin::SetMeshPrimitive, &[at, primitive]);
    });
}

fn with_indices_below(b: &mut Builder, mesh: Mesh, primitive: Value, vertex_count: Value) -> Value {
    let module = b.module();
    let indices =
        module.topology(mesh).and_then(|it| module.builtin_member(mesh.primitive, it.indices()));
    let count = module.types.members(mesh.primitive).len() as u32;
    let last = b.sub(vertex_count, b.u32(1));
    let part = |at| {
        let part = b.member(primitive, at);
        if Some(at) == indices { b.min(part, b.splat(b.type_of(part).width(), last)) } else { part }
    };
    b.construct(mesh.primitive, &(0..count).map(part).collect::<Vec<_>>())
}
