//! Stores each `vec3` in memory as a packed vector.
//!
//! Metal's `float3` takes 16 bytes where WGSL's `vec3f` takes 12, so a scalar could not follow one
//! in a struct, and a store would trample the padding.
//!
//! ```wgsl
//! struct Body { position: vec3f, mass: f32, trail: array<vec3f, 2> }
//! @group(0) @binding(0) var<storage, read_write> body: Body;
//! body.trail[i] = body.position;
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! struct packed_vec3_f32_element { @size(16) element: packed_vec3<f32> }
//! struct Body_packed { position: packed_vec3<f32>, mass: f32, trail: array<packed_vec3_f32_element, 2> }
//! @group(0) @binding(0) var<storage, read_write> body: Body_packed;
//! body.trail[i].element = packed_vec3<f32>(vec3f(body.position));
//! ```
//!
//! This applies to uniform, storage, immediate, workgroup and payload memory; values and other
//! memory keep their types. A matrix of three rows becomes an array of wrapped columns, and a
//! `vec3<bool>` a packed vector of `u32`. A whole array, matrix or struct is copied by a helper
//! function, one for each type, which touches no padding. Every offset and size stays the same.

use chiaro_ir::{
    AddressSpace, Builder, Builtin, Contents, Diagnostic, Feature, Length, Module, Op, Scalar,
    Type, TypeKind, TypeMap, Value,
};
use chiaro_split::Splitter;
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, Property};
use chiaro_wrappers::Wrappers;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct PackedVec3 {}

impl Transform for PackedVec3 {
    type Output = ();
    const INFO: Info = Info::new("packed-vec3", "stores each vec3 in memory as a packed vector")
        .needs(&[Property::NO_BUFFER_VIEWS, Property::MESH_CALLS])
        .leaves(Mark::PACKED_VEC3);

    fn is_needed(&self, module: &Module) -> bool {
        let mut spaces = AddressSpace::ALL.iter().copied().filter(|&space| is_packed(space));
        spaces.any(|space| module.may_contain(Feature::Memory(space, Contents::VEC3)))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        split_whole_copies(module);
        let wrappers = retype_variables(module);
        let mut walk = module.walk_all();
        let is_wanted =
            |op| matches!(op, Op::Member { .. } | Op::Index { .. }) || Splitter::is_access(op);
        while let Some(inst) = walk.next_where(module, is_wanted) {
            if let Op::Member { base, .. } | Op::Index { base, .. } = module.op(inst) {
                if module.types.contains(module.type_of(base), Contents::PACKED_VEC3)
                    && is_packed_memory(module.type_of(inst))
                {
                    wrappers.step_through(module, inst);
                }
            } else if let Some(pointer) = Splitter::accessed(module, inst)
                && is_packed_memory(module.type_of(pointer))
            {
                convert_access(module, inst, pointer);
            }
        }
        Ok(())
    }
}

/// Whether the memory of this address space must have WGSL's layout.
fn is_packed(space: AddressSpace) -> bool {
    use AddressSpace::*;
    match space {
        Uniform | Storage | Immediate | Workgroup | TaskPayload => true,
        Function | Private | PixelLocal | Input | Output => false,
    }
}

fn is_packed_memory(pointer: Type) -> bool {
    pointer.space().is_some_and(is_packed)
}

/// Splits each load or store whose type will change, until it is one of a vector or a scalar.
fn split_whole_copies(module: &mut Module) {
    let is_affected =
        |module: &Module, ty| is_packed_memory(ty) && module.types.contains(ty, Contents::VEC3);
    if !module.may_access_whole(|ty| is_affected(module, ty)) {
        return;
    }
    let mut splitter =
        Splitter::new(|types, pointer| types.contains(pointer, Contents::VEC3 | Contents::PADDING))
            .always_calling();
    splitter.split_all(module, |module, inst| {
        Splitter::accessed(module, inst).is_some_and(|it| is_affected(module, module.type_of(it)))
    });
}

fn retype_variables(module: &mut Module) -> Wrappers {
    let (mut map, mut wrappers) = (TypeMap::new(Contents::VEC3, "_packed"), Wrappers::default());
    let params =
        module.functions().flat_map(|function| &module[function].params).map(|param| param.value);
    let variables = module.globals().map(|global| module[global].value).chain(params);
    for variable in
        variables.filter(|&value| is_packed_memory(module.type_of(value))).collect::<Vec<_>>()
    {
        let ty = map.get(module, module.type_of(variable), &mut |module, ty| {
            pack(module, &mut wrappers, ty)
        });
        module.set_type(variable, ty);
    }
    wrappers
}

/// The packed form of a type whose parts are packed already.
fn pack(module: &mut Module, wrappers: &mut Wrappers, ty: Type) -> Type {
    #[expect(clippy::wildcard_enum_match_arm, reason = "no other type is or wraps a `vec3`")]
    let (scalar, length, stride) = match module.types.kind(ty) {
        TypeKind::Vector { scalar: Scalar::Bool, .. } => {
            return module.types.packed_vec3(Scalar::U32);
        }
        TypeKind::Vector { scalar, .. } => return module.types.packed_vec3(scalar),
        TypeKind::Matrix { scalar, columns, .. } => {
            (scalar, Length::Fixed(columns), 4 * scalar.size())
        }
        TypeKind::Array { element, length, stride } => {
            let TypeKind::PackedVec3(scalar) = module.types.kind(element) else { return ty };
            (scalar, length, stride)
        }
        _ => return ty,
    };
    let packed = module.types.packed_vec3(scalar);
    let wrapper = wrappers.wrap(
        module,
        &["packed_vec3_", scalar.name(), "_element"].concat(),
        packed,
        stride,
        4 * scalar.size(),
    );
    module.types.array(wrapper, length)
}

/// Converts after a load, or before a store, whose pointer has changed type.
fn convert_access(module: &mut Module, inst: Value, pointer: Value) {
    let (op, stored) = (module.op(inst), module.type_of(pointer).pointee());
    let plain = module.type_of(if let Op::Store { value, .. } = op { value } else { inst });
    if stored == plain || module.types.contains(stored, Contents::ATOMIC) {
        return;
    }
    // A `vec3<bool>` goes by way of `vec3<u32>`.
    let unpacked =
        if plain.scalar() == Some(Scalar::Bool) { plain.with_scalar(Scalar::U32) } else { plain };
    let convert = |b: &Builder, to, value| b.convert(to, b.convert(unpacked, value));
    if let Op::Store { value, .. } = op {
        let value = convert(&module.before(inst), stored, value);
        return module.set_op(inst, Op::Store { pointer, value });
    }
    module.rebuild(inst, |b| {
        let is_uniform = matches!(op, Op::Builtin { function: Builtin::WorkgroupUniformLoad, .. });
        let loaded =
            if is_uniform { b.between_barriers(|b| b.load(pointer)) } else { b.load(pointer) };
        convert(b, plain, loaded)
    });
}
