//! Spells out how task and mesh shaders hand over their outputs, which WGSL takes from a variable and
//! from a result when the workgroup ends.
//!
//! ```wgsl
//! @mesh(out) @workgroup_size(32) fn main() { … }
//! ```
//!
//! With room for 64 vertices and 20 triangles in `out`, that becomes:
//!
//! ```wgsl
//! @mesh @workgroup_size(32) fn main(@builtin(local_invocation_index) index: u32) {
//!   …
//!   workgroupBarrier();
//!   let vertices = min(out.vertex_count, 64);
//!   let primitives = select(min(out.primitive_count, 20), 0, vertices == 0);
//!   setMeshCounts(vertices, primitives);
//!   for (var i = index; i < vertices; i += 32) { setMeshVertex(i, out.vertices[i]); }
//!   if index < primitives {
//!     let it = out.primitives[index];
//!     setMeshPrimitive(index, Primitive(min(it.indices, vec3(vertices - 1)), it.color));
//!   }
//! }
//! ```
//!
//! A task shader ends in `emitMeshTasks`, with the result of its first invocation. The body of an entry
//! point that returns early moves into a function of its own, so that all invocations reach the end.

mod mesh;
mod task;

use chiaro_ir::{Diagnostic, Function, Module, Op, Stage, Type, Value};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, Property, setters};

/// The pass. By default it checks everything, against the lowest limits that Vulkan and Direct3D allow.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct MeshOutputs {
    /// Keeps the vertex indices of primitives below the number of vertices. The counts themselves are
    /// always cut to the sizes of their arrays.
    pub index_checks: bool,
    /// Makes a task shader start no mesh shader if its grid exceeds one of the next two limits.
    pub grid_checks: bool,
    /// The most workgroups along each axis of a grid.
    pub max_grid_side: u32,
    /// The most workgroups in a whole grid.
    pub max_grid_total: u32,
}

setters!(MeshOutputs {
    with_index_checks: index_checks: bool,
    with_grid_checks: grid_checks: bool,
    with_max_grid_side: max_grid_side: u32,
    with_max_grid_total: max_grid_total: u32,
});

impl Default for MeshOutputs {
    fn default() -> Self {
        Self {
            index_checks: true,
            grid_checks: true,
            max_grid_side: 65_535,
            max_grid_total: 1 << 22,
        }
    }
}

impl Transform for MeshOutputs {
    type Output = ();
    const INFO: Info = Info::new("mesh-outputs", "spells out the outputs of task and mesh shaders")
        .needs(&[Property::SETTLED_OVERRIDES])
        .cannot_follow(&[Mark::SHADER_IO]);

    fn is_needed(&self, module: &Module) -> bool {
        !Property::MESH_CALLS.holds(module)
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        for entry in module.entry_points().collect::<Vec<_>>() {
            let size = module.workgroup_size(entry).unwrap_or([1; 3]);
            let invocations = size.into_iter().fold(1, u32::saturating_mul);
            if module.mesh(entry).is_some_and(|mesh| mesh.variable.is_some()) {
                gather_exits(module, entry);
                mesh::hand_over(self, module, entry, invocations);
            } else if module[entry].stage() == Some(Stage::Task)
                && module[entry].result != Type::VOID
                && let Some(grid) = gather_exits(module, entry)
            {
                task::hand_over(self, module, entry, invocations, grid);
            }
        }
        Ok(())
    }
}

/// Leaves an entry point with no `Return` and no result. Returns the value that holds its former result
/// at the end of its body, if it had one.
fn gather_exits(module: &mut Module, entry: Function) -> Option<Value> {
    let (body, result) = (module[entry].body, module[entry].result);
    let first_exit = module.descendants_where(body, |op| matches!(op, Op::Return(_))).next();
    let value = match first_exit {
        None if result == Type::VOID => None,
        Some(exit) if module.last(body) == Some(exit) => {
            let value = module.first_operand(exit);
            module.remove(exit);
            value
        }
        Some(_) | None => Some(move_body(module, entry)).filter(|_| result != Type::VOID),
    };
    (module[entry].result, module[entry].result_io) = (Type::VOID, None);
    value
}

/// Moves the body of an entry point into a new function, and returns the call that takes its place.
fn move_body(module: &mut Module, entry: Function) -> Value {
    let name = module.names.intern(&format!("{}_body", module.function_name(entry)));
    let inner = module.add_function(name, module[entry].result, module[entry].span);
    let empty = module[inner].body;
    module[inner].body = std::mem::replace(&mut module[entry].body, empty);
    let mut args = Vec::new();
    for mut param in std::mem::take(&mut module[entry].params) {
        let (value, io) = (param.value, param.io.take());
        let outer =
            module.add_param(entry, module.name(value).unwrap_or(name), module.type_of(value), io);
        module.set_span(outer, module.span(value));
        module[inner].params.push(param);
        args.push(outer);
    }
    module.at_end(empty).call(inner, &args)
}
