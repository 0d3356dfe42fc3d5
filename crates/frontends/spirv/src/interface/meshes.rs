//! The outputs of task and mesh shaders.
//!
//! SPIR-V has an array for each output of a mesh. The IR has one workgroup variable, with an array of
//! vertices and one of primitives. So `colors[i]` becomes `mesh.vertices[i].colors`.

use chiaro_ir::{
    Access, AddressSpace, BuiltinValue, Length, Span, Stage, StructBuilder, Topology, Type, Value,
};

use super::Entry;
use super::leaves::Ports;
use crate::binary::Inst;
use crate::declarations::Kind;
use crate::instructions::Place;
use crate::reader::Reader;
use crate::refusal::{Result, invalid, require, unsupported};
use crate::values::Entity;

/// What the execution modes say about a mesh.
#[derive(Default)]
pub(super) struct Limits {
    pub(super) vertices: u32,
    pub(super) primitives: u32,
    pub(super) topology: Option<Topology>,
}

#[derive(Default)]
pub(super) struct Outputs {
    /// That of the current entry point.
    variable: Option<Value>,
    /// For each output, whether it is a block, and where each of its parts is.
    members: Vec<(bool, Vec<Home>)>,
}

#[derive(Clone, Copy)]
enum Home {
    /// A member of the vertex or the primitive.
    Member(u32),
    Elsewhere(Place),
}

impl Reader<'_> {
    pub(super) fn declare_mesh(&mut self, entry: &Entry) -> Result {
        self.interface.result = Default::default();
        let mut payload = match entry.payload.map(|id| self.entity(id)).transpose()? {
            Some(Entity::Place { place: Place::Memory { pointer, .. }, .. }) => Some(pointer),
            _ => None,
        };
        let mut mesh = None;
        if entry.stage == Stage::Task {
            let ty = Type::U32.pointer(AddressSpace::TaskPayload, Access::ReadWrite);
            payload = payload.or_else(|| Some(self.module.define_global("no_payload", ty, None)));
            self.module[entry.function].result = BuiltinValue::MeshTaskSize.ty();
            self.module[entry.function].result_io = Some(BuiltinValue::MeshTaskSize.into());
        } else {
            let variable = self.mesh_outputs(entry)?;
            mesh = self.module.mesh_in(variable);
        }
        if let Some(declaration) = &mut self.module[entry.function].entry_point {
            (declaration.payload, declaration.mesh) = (payload, mesh);
        }
        Ok(())
    }

    fn mesh_outputs(&mut self, entry: &Entry) -> Result<Value> {
        let Limits { vertices, primitives, topology: Some(topology) } = entry.mesh else {
            return Err(invalid("a mesh shader names no kind of primitive"));
        };
        if vertices.min(primitives) == 0 || vertices.max(primitives) > u16::MAX.into() {
            return Err(unsupported("a mesh with no vertices or primitives, or with over 65,535"));
        }
        // The functions of another mesh shader write to its own variable.
        self.functions.forget_instances();
        let (mut ports, mut outputs) = (Ports::new(Stage::Mesh, false), Vec::new());
        for &id in &entry.outputs {
            let Kind::Array { element, .. } = self.outline.kind(self.outline.pointee_of(id)?)?
            else {
                return Err(invalid("an output of a mesh shader is no array"));
            };
            let (parts, is_block) = self.output_parts(&mut ports, id, element)?;
            outputs.push((id, parts, is_block));
        }
        for builtin in [BuiltinValue::Position, topology.indices()] {
            ports.builtin(self.module.names.intern(builtin.name()), builtin);
        }
        let variable = self.mesh_variable(&ports, [vertices, primitives]);
        self.interface.mesh.variable = Some(variable);

        for (id, parts, is_block) in outputs {
            let (mut members, mut is_per_primitive) = (Vec::new(), None);
            for part in &parts {
                let port = self.own_port(&ports, part)?;
                if port.is_none() && !part.leaves.is_empty() {
                    return Err(unsupported(
                        "an output of a mesh shader that is a matrix, an array or a part of a location",
                    ));
                }
                let kind = port.map(|port| ports.ports[port].io.is_per_primitive());
                require(
                    kind.zip(is_per_primitive).is_none_or(|(a, b)| a == b),
                    "a block is only partly per primitive",
                )?;
                is_per_primitive = is_per_primitive.or(kind);
                let alike = |port| {
                    ports.ports[..port]
                        .iter()
                        .filter(|it| Some(it.io.is_per_primitive()) == kind)
                        .count()
                };
                members.push(match port {
                    Some(port) => Home::Member(alike(port) as u32),
                    None => Home::Elsewhere(self.default_output(part)?),
                });
            }
            self.interface.mesh.members.push((is_block, members));
            let members = self.interface.mesh.members.len() as u32 - 1;
            let place = Place::MeshArray {
                variable,
                is_per_primitive: is_per_primitive == Some(true),
                members,
            };
            self.define_output(id, place)?;
        }
        Ok(variable)
    }

    fn mesh_variable(&mut self, ports: &Ports, counts: [u32; 2]) -> Value {
        use BuiltinValue::*;
        let (primitive, vertex): (Vec<_>, Vec<_>) =
            ports.ports.iter().copied().partition(|it| it.io.is_per_primitive());
        let elements = [
            self.struct_of_ports("Vertex", &vertex),
            self.struct_of_ports("Primitive", &primitive),
        ];
        let [vertices, primitives] =
            [0, 1].map(|at| self.module.types.array(elements[at], Length::Fixed(counts[at])));
        let mut builder = StructBuilder::new(self.module.names.intern("Mesh"), Span::NONE);
        for (builtin, ty) in [
            (Vertices, vertices),
            (Primitives, primitives),
            (VertexCount, Type::U32),
            (PrimitiveCount, Type::U32),
        ] {
            builder.member(&self.module.types, self.module.names.intern(builtin.name()), ty).io =
                Some(builtin.into());
        }
        let ty = builder
            .finish(&mut self.module.types)
            .pointer(AddressSpace::Workgroup, Access::ReadWrite);
        self.module.define_global("mesh", ty, None)
    }

    /// An output's part of one vertex or primitive.
    pub(crate) fn mesh_element(&mut self, element: Value, members: u32) -> Result<Place> {
        let (is_block, _) = self.interface.mesh.members[members as usize];
        if is_block {
            Ok(Place::MeshBlock { element, members })
        } else {
            self.mesh_member(element, members, 0)
        }
    }

    pub(crate) fn mesh_member(&mut self, element: Value, members: u32, part: u32) -> Result<Place> {
        match self.interface.mesh.members[members as usize].1.get(part as usize) {
            Some(&Home::Member(member)) => Ok(Place::plain(self.b().member(element, member))),
            Some(&Home::Elsewhere(place)) => Ok(place),
            None => Err(invalid("a struct has no such member")),
        }
    }

    /// `OpSetMeshOutputsEXT`.
    pub(crate) fn set_mesh_counts(&mut self, operands: &[u32]) -> Result {
        let variable =
            self.interface.mesh.variable.ok_or_else(|| invalid("this is no mesh shader"))?;
        for (member, count) in (2..).zip(self.values::<2>(operands)?) {
            let pointer = self.b().member(variable, member);
            self.write(Place::plain(pointer), count)?;
        }
        Ok(())
    }

    /// The operands of `OpEmitMeshTasksEXT`, which are the result of a task shader.
    pub(crate) fn mesh_task_size(&mut self, inst: Inst) -> Result<Value> {
        if self.module[self.current_function()?].stage() != Some(Stage::Task) {
            return Err(unsupported("`OpEmitMeshTasksEXT` outside the entry point itself"));
        }
        let mut size = self.values::<3>(inst.operands)?;
        for side in &mut size {
            *side = self.count(*side)?;
        }
        self.construct(BuiltinValue::MeshTaskSize.ty(), &size)
    }
}
