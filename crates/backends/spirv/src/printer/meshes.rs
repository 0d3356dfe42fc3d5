//! Task and mesh shaders, by `SPV_EXT_mesh_shader`.
//!
//! Each member of a mesh's vertices and primitives becomes an output of its own, which is an array with
//! one element for each of them.

use chiaro_ir::{
    Builtin, Contents, Diagnostic, Function, Length, Mesh, Op as Ir, Stage, Topology, Type, Value,
};
use spirv::{Capability, ExecutionMode, Op, StorageClass};

use super::{Id, Ids, NO_RESULT, Printed, Printer};

/// The variables of one task or mesh shader that its calls write.
pub(super) struct Outputs {
    entry_point: Function,
    payload: Option<Value>,
    /// A variable for each member of a vertex, and for each member of a primitive.
    members: [Ids; 2],
}

impl Printer<'_> {
    /// Declares the outputs of a task or mesh shader, before its code is written.
    pub(super) fn start_mesh_stage(&mut self, entry_point: Function) -> Printed {
        let (module, data) = (self.module, &self.module[entry_point]);
        self.need(Capability::MeshShadingEXT);
        if data.stage() == Some(Stage::Task) {
            let is_emit = |op| matches!(op, Ir::Builtin { function: Builtin::EmitMeshTasks, .. });
            let exit = module
                .descendants_where(data.body, |op| is_emit(op) || matches!(op, Ir::Return(_)))
                .next();
            if !exit.is_some_and(|it| is_emit(module.op(it)) && module.last(data.body) == Some(it))
            {
                let error = "in SPIR-V, a task shader must end in its one `emitMeshTasks`";
                return Err(Diagnostic::error(error).at(data.span));
            }
        }
        let members = module.mesh(entry_point).map(|mesh| {
            [(mesh.vertex, mesh.max_vertices), (mesh.primitive, mesh.max_primitives)]
                .map(|(ty, count)| self.output_arrays(ty, count))
        });
        let payload = data.entry_point.as_ref().and_then(|entry| entry.payload);
        self.meshes.push(Outputs { entry_point, payload, members: members.unwrap_or_default() });
        Ok(())
    }

    fn output_arrays(&mut self, ty: Type, count: u32) -> Ids {
        let (module, mut variables) = (self.module, Ids::new());
        for member in module.types.members(ty) {
            let element = self.ty(member.ty);
            let array = self.array_type(element, Length::Fixed(count));
            let pointer = self.pointer(StorageClass::Output, array);
            let id = self.declare_anew(Op::Variable, Some(pointer), &[StorageClass::Output as u32]);
            self.name(id, Some(&module.names[member.name]));
            if let Some(io) = member.io {
                self.decorate_io(id, io, false);
            }
            if module.types.contains(member.ty, Contents::F16 | Contents::INT16) {
                self.need(Capability::StorageInputOutput16);
            }
            variables.push(id);
        }
        variables
    }

    /// Writes a call in the task or mesh shader that was started last.
    #[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
    pub(super) fn mesh_call(&mut self, function: Builtin, args: &[Value]) -> Option<Id> {
        let outputs = self.meshes.last()?;
        match function {
            Builtin::EmitMeshTasks => {
                let (payload, size) = (outputs.payload?, self.id(args[0]));
                let [x, y, z] =
                    [0, 1, 2].map(|at| self.emit(Op::CompositeExtract, Type::U32, &[size, at]));
                let operands = [x, y, z, self.id(payload)];
                self.end_block(Op::EmitMeshTasksEXT, &operands);
            }
            Builtin::SetMeshCounts => {
                let counts = self.ids(args);
                self.out.body.push(Op::SetMeshOutputsEXT, &counts);
            }
            Builtin::SetMeshVertex | Builtin::SetMeshPrimitive => {
                let variables =
                    outputs.members[usize::from(function == Builtin::SetMeshPrimitive)].clone();
                self.store_members(&variables, args[0], args[1]);
            }
            _ => return None,
        }
        Some(NO_RESULT)
    }

    fn store_members(&mut self, variables: &[Id], index: Value, value: Value) {
        let members = self.module.types.members(self.module.type_of(value));
        let (index, value) = (self.id(index), self.id(value));
        for ((at, member), &variable) in (0..).zip(members).zip(variables) {
            let (part, ty) =
                (self.emit(Op::CompositeExtract, member.ty, &[value, at]), self.ty(member.ty));
            let pointer = self.pointer(StorageClass::Output, ty);
            let place = self.emit_typed(Op::AccessChain, pointer, &[variable, index]);
            match member.ty == Type::BOOL {
                true => self.store_by_branch(place, part),
                false => self.out.body.push(Op::Store, &[place, part]),
            }
        }
    }

    /// Declares the execution modes of a mesh shader, and returns its outputs.
    pub(super) fn mesh_interface(&mut self, entry_point: Function, mesh: Mesh) -> Ids {
        let id = self.function_ids[entry_point.index()];
        let topology = match self.module.topology(mesh) {
            Some(Topology::Points) => ExecutionMode::OutputPoints,
            Some(Topology::Lines) => ExecutionMode::OutputLinesEXT,
            Some(Topology::Triangles) | None => ExecutionMode::OutputTrianglesEXT,
        };
        self.mode(id, topology, &[]);
        self.mode(id, ExecutionMode::OutputVertices, &[mesh.max_vertices]);
        self.mode(id, ExecutionMode::OutputPrimitivesEXT, &[mesh.max_primitives]);
        let own = self.meshes.iter().filter(|outputs| outputs.entry_point == entry_point);
        own.flat_map(|outputs| outputs.members.iter().flatten().copied()).collect()
    }
}
