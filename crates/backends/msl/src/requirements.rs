//! What Metal asks of a host. Features have the names of Apple's "Metal Feature Set Tables".

use chiaro_ir::{
    Access, Binding, Builtin, BuiltinValue, Dimension, Global, Module, Slot, TextureClass,
};
use chiaro_lowering::Requirements;
use chiaro_lowering::requirements::{self, Kind, Resource, Role, subgroup_calls};

use crate::{EntryPoint, Output};

pub(crate) fn of(module: &Module, output: &Output) -> Requirements {
    let mut all = Requirements::of_lowered(module, &output.lowered);
    all.version = Some(output.version.to_string().into());
    all.buffer_sizes.clone_from(&output.buffer_sizes);
    for (entry, printed) in all.entry_points.iter_mut().zip(&output.entry_points) {
        complete(entry, printed);
    }
    let of_variables = module.globals().filter_map(|global| feature_of_variable(module, global));
    let of_calls = subgroup_calls(module).map(|(function, _)| feature_of_call(function));
    of_variables.chain(of_calls).for_each(|feature| all.need_feature(feature));
    all
}

fn complete(entry: &mut requirements::EntryPoint, printed: &EntryPoint) {
    entry.name.clone_from(&printed.name);
    entry.compiler_arguments.extend(entry.invariant.then(|| "-fpreserve-invariance".into()));
    let slot_at = |place: Binding| {
        let at = printed.resources.binary_search_by_key(&place, |it| it.binding).ok()?;
        Some(printed.resources[at].slot)
    };
    for resource in &mut entry.resources {
        resource.claim(Some(crate::SIZE_TABLE), Role::BufferSizes);
        resource.slot = match (resource.role, resource.place()) {
            (Role::BufferSizes, _) => printed.buffer_sizes_slot,
            (Role::Immediates, _) => {
                resource.kind = Kind::UniformBuffer;
                printed.immediates_slot
            }
            (_, Some(place)) => slot_at(place),
            (_, None) => resource.slot,
        };
        resource.space = None;
    }
    // The function does not take a buffer whose last use a pass has removed.
    entry.resources.retain(|it| it.slot.is_some() || it.attachment.is_some());
    if printed.threadgroup_bytes > 0 {
        let mut memory = Resource::new(Role::WorkgroupMemory, Kind::ThreadgroupMemory);
        (memory.slot, memory.min_size) = (Some(0), Some(printed.threadgroup_bytes));
        entry.resources.push(memory);
    }
}

fn feature_of_variable(module: &Module, global: Global) -> Option<&'static str> {
    let texture = module.types.as_texture(module.global_type(global));
    match (module[global].io, texture) {
        (Some(io), _) if io.blend_src.is_some() => Some("Dual-source blending"),
        (Some(io), _) => match io.slot {
            Slot::Color(_) => Some("Programmable blending"),
            Slot::Builtin(BuiltinValue::PrimitiveIndex) => Some("Primitive ID"),
            _ => None,
        },
        (_, Some(texture)) => match (texture.class, texture.dimension) {
            (TextureClass::Storage { access: Access::ReadWrite, .. }, _) => {
                Some("Read/write textures in functions")
            }
            (_, Dimension::CubeArray) => Some("Cube map texture arrays"),
            _ => None,
        },
        _ => None,
    }
}

fn feature_of_call(function: Builtin) -> &'static str {
    use Builtin::*;
    match function {
        QuadBroadcast | QuadSwapX | QuadSwapY | QuadSwapDiagonal => {
            "Quad-scoped permute operations"
        }
        SubgroupAdd | SubgroupExclusiveAdd | SubgroupInclusiveAdd | SubgroupMul
        | SubgroupExclusiveMul | SubgroupInclusiveMul | SubgroupAnd | SubgroupOr | SubgroupXor
        | SubgroupMin | SubgroupMax => "SIMD-scoped reduction operations",
        _ => "SIMD-scoped permute operations",
    }
}
