//! Amplification and mesh shaders, with their payload and the arrays of their outputs.
//!
//! A payload must be a struct, so it is always the `value` of one. The other member, `grid`, is the
//! mesh shader's `num_workgroups`. An amplification shader holds the struct in group memory. A mesh
//! shader gets it as a parameter, and copies it only for other functions.

use chiaro_c_like::{Dialect, Templates};
use chiaro_ir::{
    Builtin, BuiltinValue, CallGraph, Function, Io, Mesh, Module, Stage, Topology, Type, Value,
};

use super::Printer;
use super::stage_structs::{Holder, clip_rows};

const MAX_INVOCATIONS: u64 = 128;
/// The most vertices in a mesh, and the most primitives.
const MAX_OUTPUTS: u32 = 256;
/// The most bytes in a payload, less those of `grid`.
const MAX_PAYLOAD_BYTES: u32 = 16384 - 12;

impl Printer<'_> {
    /// Checks a task or mesh shader against Direct3D's limits, and declares its outputs.
    #[cold]
    pub(super) fn mesh_stage(&mut self, function: Function, stage: Stage) {
        let (module, span) = (self.module, self.module[function].span);
        self.require(5, "D3D12_MESH_SHADER_TIER_1", span, &format!("@{stage}"));
        let sides = module.workgroup_size(function).unwrap_or_default().map(u64::from);
        if sides.into_iter().fold(1, u64::saturating_mul) > MAX_INVOCATIONS {
            self.w.lacks(span, "a task or mesh shader of over 128 invocations");
        }
        let Some(mesh) = module.mesh(function) else { return };
        if mesh.max_vertices.max(mesh.max_primitives) > MAX_OUTPUTS {
            self.w.lacks(span, "a mesh of over 256 vertices or primitives");
        }
        for (suffix, ty) in [("_vertex", mesh.vertex), ("_primitive", mesh.primitive)] {
            let ports = self.mesh_ports(ty);
            if ports.is_empty() {
                continue;
            }
            self.declare_struct(ty);
            let scope = self.w.push("\n\nstruct wgsl_").function_name(function).push(suffix).open();
            if ty == mesh.vertex {
                self.between_stages(function, &ports, false);
            } else {
                ports.iter().for_each(|&(holder, io)| self.port(holder, io, false));
            }
            self.w.close(scope).push(";");
        }
    }

    /// The members of a vertex or primitive that have a semantic.
    fn mesh_ports(&self, ty: Type) -> Vec<(Holder, Io)> {
        let members = (0..).zip(self.module.types.members(ty));
        let ports = members.filter_map(|(index, it)| Some((Holder::Member(ty, index), it.io?)));
        let lacks_semantic = |it| it == BuiltinValue::PointSize || Topology::of(it).is_some();
        ports.filter(|(_, io)| !io.builtin().is_some_and(lacks_semantic)).collect()
    }

    fn payload(&self, entry_point: Function) -> Option<Value> {
        self.module[entry_point].entry_point.as_ref()?.payload
    }

    pub(super) fn topology_attribute(&mut self, function: Function, mesh: Mesh) {
        match self.module.topology(mesh) {
            Some(Topology::Triangles) => _ = self.w.line().push("[outputtopology(\"triangle\")]"),
            Some(Topology::Lines) => _ = self.w.line().push("[outputtopology(\"line\")]"),
            Some(Topology::Points) | None => {
                self.w.lacks(self.module[function].span, "points from a mesh shader");
            }
        }
    }

    /// Writes the parameters of a mesh shader that follow its inputs.
    pub(super) fn mesh_parameters(&mut self, function: Function, mesh: Mesh) {
        if let Some(payload) = self.payload(function) {
            self.w.push("\n    in payload ");
            self.payload_type(payload);
            self.w.push(" wgsl_payload,");
        }
        self.w.push("\n    out vertices wgsl_").function_name(function);
        self.w.push("_vertex wgsl_vertices[").number(mesh.max_vertices).push("],");
        if !self.mesh_ports(mesh.primitive).is_empty() {
            self.w.push("\n    out primitives wgsl_").function_name(function);
            self.w.push("_primitive wgsl_primitives[").number(mesh.max_primitives).push("],");
        }
        let indices = self.module.topology(mesh).map_or(Type::U32, |it| it.indices().ty());
        self.template("\n    out indices $T wgsl_indices[", indices, &[]);
        self.w.number(mesh.max_primitives).push("]");
    }

    /// Copies a mesh shader's payload to its variable, if a function that it calls reads that.
    pub(super) fn share_payload(&mut self, function: Function) {
        let Some(payload) = self.payload(function) else { return };
        let (module, graph) = (self.module, CallGraph::new(self.module));
        let callees = graph.reachable(graph.callees(function).iter().copied());
        let mut named = callees.iter().flat_map(|&callee| graph.globals(callee));
        let ty = module.type_of(payload).pointee();
        if named.any(|&global| module[global].value == payload) && fits_payload(module, ty) {
            self.copy_payload(payload, ty, &mut Vec::new());
        }
    }

    /// Copies the part of type `ty` to which `path` leads. DXC crashes on a copy of more than a vector.
    fn copy_payload(&mut self, payload: Value, ty: Type, path: &mut Vec<(Type, Option<u32>)>) {
        let (types, depth) = (&self.module.types, path.len());
        if let Some(element) = types.element(ty).filter(|_| !ty.is_vector()) {
            let (i, count) = (format!("wgsl_i{depth}"), types.part_count(ty).unwrap_or(0));
            // HLSL 2018 would keep the counter past its loop.
            let outer = self.w.line().open_bare();
            let scope =
                self.w.line().push(&format!("for (uint {i} = 0u; {i} < {count}u; {i}++)")).open();
            path.push((ty, None));
            self.copy_payload(payload, element, path);
            self.w.close(scope).close(outer);
        } else if types.as_struct(ty).is_some() {
            for (index, member) in (0..).zip(types.members(ty)) {
                path.truncate(depth);
                path.push((ty, Some(index)));
                self.copy_payload(payload, member.ty, path);
            }
        } else {
            self.w.line();
            self.argument(payload);
            for end in [" = wgsl_payload", ";"] {
                self.w.push(".value");
                for (depth, &(whole, member)) in (0..).zip(path.iter()) {
                    match member {
                        Some(index) => self.w.push(".").member_name(whole, index),
                        None => self.w.push("[wgsl_i").number(depth).push("]"),
                    };
                }
                self.w.push(end);
            }
        }
    }

    /// Whether the current function has this payload in group memory.
    pub(super) fn is_in_group_memory(&self, payload: Value) -> bool {
        !self.is_in_mesh_shader() && self.has_task(payload)
    }

    fn has_task(&self, payload: Value) -> bool {
        self.module.entry_points_of(Stage::Task).any(|task| self.payload(task) == Some(payload))
    }

    /// Writes the type of a payload's variable, with its storage class.
    pub(super) fn payload_variable_type(&mut self, payload: Value) {
        self.w.push(if self.has_task(payload) { "groupshared " } else { "static " });
        self.payload_type(payload);
    }

    fn payload_type(&mut self, payload: Value) {
        let ty = self.module.type_of(payload).pointee();
        if !fits_payload(self.module, ty) {
            self.w.lacks(self.module.span(payload), "a payload of more than 16,372 bytes");
        }
        let known = self.payload_types.iter().position(|&other| other == ty);
        let number = known.unwrap_or(self.payload_types.len()) as u32;
        if known.is_none() {
            self.payload_types.push(ty);
            self.declaration(|this| {
                this.w.push("struct wgsl_payload").number(number).push(" {\n    ");
                this.declare(ty, |this| _ = this.w.push("value"));
                this.w.push(";\n    uint3 grid;\n};");
            });
        }
        self.w.push("wgsl_payload").number(number);
    }

    pub(super) fn is_in_mesh_shader(&self) -> bool {
        self.entry_point.is_some_and(|entry| self.module.mesh(entry).is_some())
    }

    /// Writes a use of a payload.
    pub(super) fn payload_value(&mut self, payload: Value) {
        if self.is_in_mesh_shader() {
            self.w.push("wgsl_payload");
        } else {
            self.argument(payload);
        }
        self.w.push(".value");
    }

    #[cold]
    pub(super) fn mesh_call(&mut self, function: Builtin, args: &[Value]) {
        if function == Builtin::EmitMeshTasks {
            let Some(payload) = self.entry_point.and_then(|entry| self.payload(entry)) else {
                return;
            };
            self.template("$1.grid = $0;", Type::VOID, &[args[0], payload]);
            self.w.line();
            self.template("DispatchMesh(#0.x, #0.y, #0.z, $1)", Type::VOID, &[args[0], payload]);
        } else if function == Builtin::SetMeshCounts {
            self.template("SetMeshOutputCounts($*)", Type::VOID, args);
        } else if let &[index, value] = args {
            let is_vertex = function == Builtin::SetMeshVertex;
            let array = if is_vertex { "wgsl_vertices[$0]." } else { "wgsl_primitives[$0]." };
            self.set_output(array, index, value);
        }
    }

    /// Writes a block that copies each member of a vertex or primitive to `element`.
    fn set_output(&mut self, element: &str, index: Value, value: Value) {
        let (types, ty) = (&self.module.types, self.module.type_of(value));
        let scope = self.w.open_bare();
        for (at, member) in (0..).zip(types.members(ty)) {
            let builtin = member.io.and_then(Io::builtin);
            if builtin == Some(BuiltinValue::ClipDistances) {
                for (row, width) in clip_rows(types, member.ty) {
                    self.w.line();
                    self.template(element, ty, &[index]);
                    self.clip_row(row, width, |this| this.member(value, at));
                }
            } else if builtin != Some(BuiltinValue::PointSize) {
                self.w.line();
                if builtin.and_then(Topology::of).is_some() {
                    self.template("wgsl_indices[$0]", ty, &[index]);
                } else {
                    self.template(element, ty, &[index]);
                    self.w.member_name(ty, at);
                }
                self.w.push(" = ");
                self.member(value, at);
                self.w.push(";");
            }
        }
        self.w.close(scope);
    }
}

fn fits_payload(module: &Module, ty: Type) -> bool {
    module.types.data_size(ty) <= MAX_PAYLOAD_BYTES
}
