//! The payloads and outputs of task and mesh shaders.

use super::{Verdict, Verifier, require};
use crate::{
    AddressSpace, Builtin, BuiltinClass, CallGraph, EntryPoint, Feature, Function, Io, Op, Stage,
    Type, Value,
};

impl Verifier<'_> {
    /// Checks what the declaration of an entry point says about a mesh.
    pub(super) fn mesh(&self, function: Function, entry: &EntryPoint) -> Verdict {
        let (module, data) = (self.module, &self.module[function]);
        let is_payload = |value| {
            module.as_global(value).is_some_and(|global| !module[global].removed)
                && module.type_of(value).space() == Some(AddressSpace::TaskPayload)
        };
        let has_its_payload = match entry.stage {
            Stage::Task => entry.payload.is_some_and(is_payload),
            Stage::Mesh => entry.payload.is_none_or(is_payload),
            Stage::Vertex | Stage::Fragment | Stage::Compute => entry.payload.is_none(),
        };
        let rule =
            "a task shader has a `task_payload` variable, a mesh shader may, and no other does";
        require(has_its_payload, data.span, rule)?;
        let rule = "just a mesh shader has a mesh, and it has no result";
        let is_mesh = entry.stage == Stage::Mesh;
        require(
            entry.mesh.is_some() == is_mesh && (!is_mesh || data.result == Type::VOID),
            data.span,
            rule,
        )?;
        let Some(mesh) = entry.mesh else { return Ok(()) };
        let rule = "the variable of a mesh shader does not hold its mesh";
        require(mesh.variable.is_none_or(|it| module.mesh_in(it) == Some(mesh)), data.span, rule)?;
        let holds = |ty, per_primitive| {
            let members = module.types.members(ty);
            !members.is_empty()
                && members.iter().all(|it| it.io.map(Io::is_per_primitive) == Some(per_primitive))
        };
        require(
            holds(mesh.vertex, false)
                && holds(mesh.primitive, true)
                && module.topology(mesh).is_some()
                && mesh.max_vertices.min(mesh.max_primitives) > 0,
            data.span,
            "a mesh has outputs for each vertex, and others with one list of vertices for each primitive",
        )
    }

    /// The calls that give a mesh stand in its entry point, and only once it has no variable or result.
    pub(super) fn mesh_call(&self, function: Function, inst: Value) -> Verdict {
        let (module, data) = (self.module, &self.module[function]);
        let Op::Builtin { function: builtin, args } = module.op(inst) else { return Ok(()) };
        if builtin.class() != BuiltinClass::Mesh {
            return Ok(());
        }
        let given = module.list(args).last().map(|&arg| module.type_of(arg));
        let fits = match module.mesh(function).filter(|mesh| mesh.variable.is_none()) {
            _ if builtin == Builtin::EmitMeshTasks => {
                data.stage() == Some(Stage::Task) && data.result == Type::VOID
            }
            Some(mesh) if builtin == Builtin::SetMeshVertex => given == Some(mesh.vertex),
            Some(mesh) if builtin == Builtin::SetMeshPrimitive => given == Some(mesh.primitive),
            mesh => mesh.is_some(),
        };
        require(fits, module.span(inst), "this call does not suit the outputs of its function")
    }

    /// An entry point may use no `task_payload` variable but its own.
    pub(super) fn payloads(&self) -> Verdict {
        let module = self.module;
        if !module.may_contain(Feature::Space(AddressSpace::TaskPayload)) {
            return Ok(());
        }
        let graph = CallGraph::new(module);
        module.entry_points().try_for_each(|function| {
            let own = module[function].entry_point.as_ref().and_then(|entry| entry.payload);
            let mut used = graph.reachable_globals(function).into_iter().map(|it| module[it].value);
            let is_right = used.all(|it| {
                Some(it) == own || module.type_of(it).space() != Some(AddressSpace::TaskPayload)
            });
            require(
                is_right,
                module[function].span,
                "an entry point uses a payload that is not its own",
            )
        })
    }
}
