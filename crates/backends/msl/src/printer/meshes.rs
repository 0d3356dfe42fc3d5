//! Object and mesh functions, which give their outputs through the parameter `stage_out`.

use chiaro_c_like::{Dialect, Templates};
use chiaro_ir::{
    AddressSpace, Builtin, BuiltinValue, Feature, Function, Io, Mesh, Stage, Topology, Type, Value,
};

use super::Printer;
use crate::Version;

/// The index of a vertex is a `uchar`.
const MAX_VERTICES: u32 = 256;

/// One of the two structs of a mesh. No name may be in both, so each has a prefix for its members.
#[derive(Clone, Copy)]
struct Part {
    name: &'static str,
    prefix: &'static str,
}

const VERTEX: Part = Part { name: "vertex", prefix: "v_" };
const PRIMITIVE: Part = Part { name: "primitive", prefix: "p_" };

impl Printer<'_> {
    /// Whether a `workgroupBarrier` must also order the accesses to a payload.
    pub(super) fn orders_payload(&self) -> bool {
        self.module.may_contain(Feature::Space(AddressSpace::TaskPayload))
            && self.module.entry_points_of(Stage::Task).next().is_some()
    }

    /// Declares the outputs of a task or mesh shader.
    #[cold]
    pub(super) fn mesh_stage(&mut self, function: Function, stage: Stage) {
        let span = self.module[function].span;
        self.require(Version::new(3, 0), "Mesh shading", span, &format!("@{stage}"));
        let Some(mesh) = self.module.mesh(function) else { return };
        if mesh.max_vertices > MAX_VERTICES {
            self.w.lacks(span, "a mesh of over 256 vertices");
        }
        for (part, ty) in [(VERTEX, mesh.vertex), (PRIMITIVE, mesh.primitive)] {
            if !self.has_struct(ty) {
                continue;
            }
            self.layout(ty);
            self.w.push("\n\nstruct ");
            self.part_name(function, part);
            let scope = self.w.open();
            for (index, member) in (0..).zip(self.module.types.members(ty)) {
                let Some(io) = member.io.filter(|&io| !lists_vertices(io)) else { continue };
                self.w.line();
                self.port_type(member.ty);
                self.w.push(" ").push(part.prefix).member_name(ty, index);
                self.port_attributes(io, member.ty, Stage::Mesh, false, member.span);
                self.w.push(";");
            }
            if self.adds_point_size(mesh, ty) {
                self.w.line().push("float wgsl_point_size [[point_size]];");
            }
            self.w.close(scope).push(";");
        }
    }

    fn part_name(&mut self, function: Function, part: Part) {
        self.w.push("wgsl_").function_name(function).push("_").push(part.name);
    }

    /// Whether a vertex or primitive has anything but a list of vertices.
    fn has_struct(&self, ty: Type) -> bool {
        self.module.types.members(ty).iter().any(|member| !member.io.is_some_and(lists_vertices))
    }

    /// Whether `ty` is the vertex of a mesh of points, and lacks the size that Metal wants.
    fn adds_point_size(&self, mesh: Mesh, ty: Type) -> bool {
        ty == mesh.vertex
            && self.module.topology(mesh) == Some(Topology::Points)
            && self.module.builtin_member(ty, BuiltinValue::PointSize).is_none()
    }

    /// Writes the parameter `stage_out` of a task or mesh shader.
    pub(super) fn mesh_parameter(&mut self, function: Function) {
        let Some(mesh) = self.module.mesh(function) else {
            self.w.push("mesh_grid_properties stage_out");
            return;
        };
        self.w.push("mesh<");
        self.part_name(function, VERTEX);
        self.w.push(", ");
        if self.has_struct(mesh.primitive) {
            self.part_name(function, PRIMITIVE);
        } else {
            self.w.push("void");
        }
        self.w.push(", ").number(mesh.max_vertices).push(", ").number(mesh.max_primitives);
        self.w.push(match self.module.topology(mesh) {
            Some(Topology::Points) => ", topology::point> stage_out",
            Some(Topology::Lines) => ", topology::line> stage_out",
            Some(Topology::Triangles) | None => ", topology::triangle> stage_out",
        });
    }

    #[cold]
    pub(super) fn mesh_call(&mut self, function: Builtin, args: &[Value]) {
        if function == Builtin::EmitMeshTasks {
            self.template("stage_out.set_threadgroups_per_grid($0)", Type::VOID, args);
        } else if function == Builtin::SetMeshCounts {
            self.template("stage_out.set_primitive_count($1)", Type::VOID, args);
        } else if let (&[index, value], Some(entry)) = (args, self.entry_point) {
            let part = if function == Builtin::SetMeshVertex { VERTEX } else { PRIMITIVE };
            let scope = self.w.open_bare();
            self.set_indices(index, value);
            if self.has_struct(self.module.type_of(value)) {
                self.set_part(entry, part, index, value);
            }
            self.w.close(scope);
        }
    }

    /// If `value` is a primitive, gives the index of each of its vertices.
    fn set_indices(&mut self, index: Value, value: Value) {
        let members = (0..).zip(self.module.types.members(self.module.type_of(value)));
        for (at, member) in members.filter(|(_, member)| member.io.is_some_and(lists_vertices)) {
            let count = member.ty.width();
            for (corner, letter) in (0..count).zip([".x", ".y", ".z"]) {
                self.w.line();
                self.template("stage_out.set_index(#0 * ", Type::VOID, &[index]);
                self.w.number(count).push("u + ").number(corner).push("u, uchar(");
                self.member(value, at);
                self.w.push(if count > 1 { letter } else { "" }).push("));");
            }
        }
    }

    fn set_part(&mut self, entry: Function, part: Part, index: Value, value: Value) {
        let (module, ty) = (self.module, self.module.type_of(value));
        self.w.line();
        self.part_name(entry, part);
        self.w.push(" wgsl_out;");
        for (at, member) in (0..).zip(module.types.members(ty)) {
            if member.io.is_some_and(lists_vertices) {
                continue;
            }
            // Clip distances are a C array, which must be assigned one element at a time.
            let length = self.port_length(member.ty);
            for element in 0..length.unwrap_or(1) {
                let subscript = length.map(|_| format!("[{element}]")).unwrap_or_default();
                self.w.line().push("wgsl_out.").push(part.prefix).member_name(ty, at);
                self.w.push(&subscript).push(" = ");
                self.member(value, at);
                self.w.push(&subscript).push(";");
            }
        }
        if module.mesh(entry).is_some_and(|mesh| self.adds_point_size(mesh, ty)) {
            self.w.line().push("wgsl_out.wgsl_point_size = 1.0f;");
        }
        self.w.line().push("stage_out.set_").push(part.name);
        self.template("($0, wgsl_out);", ty, &[index]);
    }
}

fn lists_vertices(io: Io) -> bool {
    io.builtin().and_then(Topology::of).is_some()
}
