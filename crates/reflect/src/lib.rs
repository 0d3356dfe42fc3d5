//! What a host must know of a shader to make a pipeline for it and to fill its buffers.
//!
//! ```
//! let source = "
//!     struct Light { color: vec3f, power: f32 }
//!     @group(0) @binding(1) var<uniform> light: Light;
//!     @fragment fn shade() -> @location(0) vec4f { return vec4(light.color * light.power, 1); }";
//! let reflection = chiaro_reflect::reflect(&chiaro_wgsl_reader::parse(source).unwrap().module);
//!
//! let light = &reflection.entry_points[0].bindings[0];
//! assert_eq!((light.group, light.binding), (0, 1));
//! assert_eq!(reflection.structs[0].members[1].offset, 12);
//! ```
//!
//! With the `serde` feature, a [`Reflection`] is the JSON that `chiaro reflect` writes.

mod entry_point;
mod interfaces;
mod layout;
mod model;
mod overrides;
mod pipeline;

use chiaro_ir::{CallGraph, Contents, Module, Op, ResourceUses, Type, TypeKind, Value};

#[doc(hidden)]
pub use layout::of_unused as unused_layout;
pub use model::*;
#[doc(hidden)]
pub use pipeline::{merge as merge_layouts, visibility};
pub use pipeline::{pipeline, task_pipeline};

/// Describes a module as it is. Sizes that depend on an override are left open.
pub fn reflect(module: &Module) -> Reflection {
    let graph = CallGraph::new(module);
    let uses = ResourceUses::new(module, &graph);
    let overrides = overrides::Overrides::new(module, &graph);
    let describe = |function: chiaro_ir::Function| {
        entry_point::describe(module, &graph, function, &uses, &overrides)
    };
    Reflection {
        version: VERSION,
        entry_points: module.entry_points().filter_map(describe).collect(),
        structs: module.types.all().filter_map(|ty| structure(module, ty)).collect(),
        overrides: module
            .instructions(module.overrides_block())
            .filter_map(|inst| overridable(module, inst))
            .collect(),
        pipeline: None,
        moved_samplers: Vec::new(),
    }
}

fn name(module: &Module, value: Value) -> String {
    module.name_str(value).unwrap_or_default().to_owned()
}

fn structure(module: &Module, ty: Type) -> Option<Struct> {
    let types = &module.types;
    let declaration = types.as_struct(ty).filter(|_| !module.is_builtin_struct(ty))?;
    let size = |ty| (!types.contains(ty, Contents::RUNTIME_SIZE)).then(|| types.size(ty));
    let members = declaration.members.iter().map(|member| Member {
        name: module.names[member.name].to_owned(),
        ty: module.type_name(member.ty),
        offset: member.offset,
        size: size(member.ty),
        stride: types.stride(member.ty).filter(|_| {
            matches!(types.kind(member.ty), TypeKind::Array { .. } | TypeKind::Matrix { .. })
        }),
    });
    Some(Struct {
        name: module.names[declaration.name].to_owned(),
        size: size(ty),
        align: types.align(ty),
        members: members.collect(),
    })
}

fn overridable(module: &Module, inst: Value) -> Option<Override> {
    let Op::Override { id, default } = module.op(inst) else { return None };
    Some(Override {
        name: name(module, inst),
        id,
        ty: module.type_name(module.type_of(inst)),
        required: default.is_none(),
        default: default
            .and_then(|default| module.literal(default))
            .map(|literal| literal.to_f64()),
    })
}
