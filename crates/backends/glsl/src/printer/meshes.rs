//! Task and mesh shaders, with `GL_EXT_mesh_shader`. A mesh has an array for each of its outputs.

use chiaro_c_like::Templates;
use chiaro_ir::{Builtin, BuiltinValue, Function, Io, Slot, Span, Topology, Type, Value};

use super::Printer;
use super::interface::CLIP_SPACE;

impl Printer<'_> {
    pub(super) fn need_meshes(&mut self, span: Span) {
        self.need_desktop(span, "wgpu_mesh_shader");
        self.need_extension("GL_EXT_mesh_shader");
    }

    /// Declares the outputs of an entry point, if it is a mesh shader.
    pub(super) fn declare_mesh(&mut self, entry: Function) {
        let module = self.module;
        let Some(mesh) = module.mesh(entry) else { return };
        self.w.push("\nlayout(").push(module.topology(mesh).map_or("", Topology::name));
        self.w.push(", max_vertices = ").number(mesh.max_vertices);
        self.w.push(", max_primitives = ").number(mesh.max_primitives).push(") out;");
        self.declare_vertex_block(mesh.vertex);
        for (at, port) in module.varyings(entry) {
            self.location_qualifiers(at, port.io, port.span, true);
            self.template("out $T ", port.ty, &[]);
            self.varying_name(at);
            self.w.push("[];");
        }
    }

    /// Declares the built-in outputs again, if they need an `invariant` or a size.
    fn declare_vertex_block(&mut self, vertex: Type) {
        let members = self.module.types.members(vertex).iter();
        let builtins = members.filter_map(|it| Some((it.io?.builtin()?, it.io?.invariant, it.ty)));
        if !builtins.clone().any(|it| it.1 || it.0 == BuiltinValue::ClipDistances) {
            return;
        }
        let scope = self.w.push("\nout gl_MeshPerVertexEXT").open();
        for (builtin, is_invariant, ty) in builtins {
            self.w.line().push(if is_invariant { "invariant " } else { "" });
            self.write_type(self.innermost(ty));
            self.w.push(" ").push(output(builtin).map_or("", |it| &it.1[1..]));
            self.lengths(ty);
            self.w.push(";");
        }
        self.w.close(scope).push(" gl_MeshVerticesEXT[];");
    }

    /// Writes a call of the class `Mesh`, without its last semicolon.
    pub(super) fn mesh_call(&mut self, inst: Value, function: Builtin, args: &[Value]) {
        if function == Builtin::EmitMeshTasks {
            return self.template("EmitMeshTasksEXT(#0.x, #0.y, #0.z)", Type::VOID, args);
        } else if function == Builtin::SetMeshCounts {
            return self.template("SetMeshOutputsEXT($*)", Type::VOID, args);
        }
        let ty = self.module.type_of(args[1]);
        for (index, member) in (0..).zip(self.module.types.members(ty)) {
            if index > 0 {
                self.w.push(";").line();
            }
            let Some(call) = member.io.and_then(|io| self.assign_to(io, args[0])) else {
                return self.w.lacks(self.module.span(inst), "this output of a mesh");
            };
            self.w.push(call);
            self.template("#1.", ty, args);
            self.w.member_name(ty, index).push(if call.is_empty() { "" } else { ")" });
        }
    }

    /// Writes `output[index] = `. Returns the start of any call that the value must go through.
    fn assign_to(&mut self, io: Io, index: Value) -> Option<&'static str> {
        let member = match io.slot {
            Slot::Location(at) => {
                self.varying_name(at);
                ""
            }
            Slot::Builtin(builtin) => output(builtin).map(|(array, member)| {
                self.w.push(array);
                member
            })?,
            Slot::Color(_) => return None,
        };
        self.template("[$0]", Type::VOID, &[index]);
        self.w.push(member).push(" = ");
        if io.builtin() == Some(BuiltinValue::Position) && !self.options.keep_clip_space {
            self.declaration_once((CLIP_SPACE, Type::VOID, Type::VOID), |this| {
                this.w.push(CLIP_SPACE);
            });
            return Some("wgsl_clip_space(");
        }
        Some(if io.builtin() == Some(BuiltinValue::PrimitiveIndex) { "int(" } else { "" })
    }
}

/// The array that holds a built-in output of a mesh, and the member of its elements.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other value is refused")]
fn output(builtin: BuiltinValue) -> Option<(&'static str, &'static str)> {
    use BuiltinValue::*;
    Some(match builtin {
        Position => ("gl_MeshVerticesEXT", ".gl_Position"),
        PointSize => ("gl_MeshVerticesEXT", ".gl_PointSize"),
        ClipDistances => ("gl_MeshVerticesEXT", ".gl_ClipDistance"),
        PrimitiveIndex => ("gl_MeshPrimitivesEXT", ".gl_PrimitiveID"),
        CullPrimitive => ("gl_MeshPrimitivesEXT", ".gl_CullPrimitiveEXT"),
        PointIndex => ("gl_PrimitivePointIndicesEXT", ""),
        LineIndices => ("gl_PrimitiveLineIndicesEXT", ""),
        TriangleIndices => ("gl_PrimitiveTriangleIndicesEXT", ""),
        _ => return None,
    })
}
