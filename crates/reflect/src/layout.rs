//! The bind group layout of a resource, by WebGPU's rules for default layouts.

use chiaro_ir::{
    Access, AddressSpace, Dimension, Length, Module, Scalar, Texture, TextureClass, TypeKind, Value,
};

use crate::{BufferKind, Layout, SampleType, SamplerKind, StorageAccess, ViewDimension};

/// The layout of a variable that has a binding.
///
/// `pairs` are the textures that the entry point samples, each with its sampler. `view_size` is how
/// many bytes the entry point's views need, if the variable is an untyped `buffer`.
pub(crate) fn of(
    module: &Module,
    variable: Value,
    pairs: &[(Value, Value)],
    view_size: Option<u32>,
) -> Option<Layout> {
    match module.types.kind(module.types.resource(module.type_of(variable))) {
        TypeKind::Texture(texture) => {
            of_texture(texture, pairs.iter().any(|pair| pair.0 == variable))
        }
        TypeKind::Sampler { comparison: true } => {
            Some(Layout::Sampler { kind: SamplerKind::Comparison })
        }
        TypeKind::Sampler { comparison: false } => Some(of_sampler(module, variable, pairs)),
        TypeKind::Pointer { space, pointee, access } => {
            let is_unsized = module.types.kind(pointee) == TypeKind::Buffer(Length::Runtime);
            let min_binding_size =
                if is_unsized { view_size.unwrap_or(0) } else { module.types.size(pointee) };
            Some(Layout::Buffer { kind: buffer_kind(space, access)?, min_binding_size })
        }
        TypeKind::AccelerationStructure { vertex_return } => {
            Some(Layout::AccelerationStructure { vertex_return })
        }
        // No variable of a valid module has one of these types.
        TypeKind::Void
        | TypeKind::Scalar(_)
        | TypeKind::Vector { .. }
        | TypeKind::PackedVec3(_)
        | TypeKind::Matrix { .. }
        | TypeKind::Atomic(_)
        | TypeKind::AtomicVec2u
        | TypeKind::BindingArray { .. }
        | TypeKind::RayQuery { .. }
        | TypeKind::Array { .. }
        | TypeKind::Struct
        | TypeKind::Buffer(_) => None,
    }
}

/// The layout of a variable that no entry point uses. With `is_sampled`, a texture is taken to be
/// sampled if it can be.
pub fn of_unused(module: &Module, variable: Value, is_sampled: bool) -> Option<Layout> {
    match module.types.as_texture(module.types.resource(module.type_of(variable))) {
        Some(texture) => of_texture(texture, is_sampled && !texture.is_multisampled()),
        None => of(module, variable, &[], None),
    }
}

fn buffer_kind(space: AddressSpace, access: Access) -> Option<BufferKind> {
    use AddressSpace::*;
    match space {
        Uniform => Some(BufferKind::Uniform),
        Storage if access.can_write() => Some(BufferKind::Storage),
        Storage => Some(BufferKind::ReadOnlyStorage),
        Function | Private | Workgroup | TaskPayload | Immediate | PixelLocal | Input | Output => {
            None
        }
    }
}

/// A sampler may filter unless it is used on a depth or integer texture.
fn of_sampler(module: &Module, sampler: Value, pairs: &[(Value, Value)]) -> Layout {
    let mut textures = pairs
        .iter()
        .filter(|pair| pair.1 == sampler)
        .filter_map(|pair| module.types.as_texture(module.types.resource(module.type_of(pair.0))));
    let filters = textures.all(|texture| texture.scalar().is_float() && !texture.is_depth());
    Layout::Sampler {
        kind: if filters { SamplerKind::Filtering } else { SamplerKind::NonFiltering },
    }
}

fn of_texture(texture: Texture, is_sampled: bool) -> Option<Layout> {
    let view_dimension = match texture.dimension {
        Dimension::D1 => ViewDimension::D1,
        Dimension::D2 => ViewDimension::D2,
        Dimension::D2Array => ViewDimension::D2Array,
        Dimension::D3 => ViewDimension::D3,
        Dimension::Cube => ViewDimension::Cube,
        Dimension::CubeArray => ViewDimension::CubeArray,
    };
    let sample_type = match texture.class {
        TextureClass::External => return Some(Layout::ExternalTexture {}),
        TextureClass::Storage { format, access } => {
            let access = match access {
                Access::Read => StorageAccess::ReadOnly,
                Access::Write => StorageAccess::WriteOnly,
                Access::ReadWrite => StorageAccess::ReadWrite,
                Access::Atomic => StorageAccess::Atomic,
            };
            return Some(Layout::StorageTexture { access, format, view_dimension });
        }
        TextureClass::Depth | TextureClass::DepthMultisampled => SampleType::Depth,
        TextureClass::Sampled(scalar) | TextureClass::Multisampled(scalar) => match scalar {
            Scalar::I32 => SampleType::Sint,
            Scalar::U32 => SampleType::Uint,
            Scalar::F32 if is_sampled => SampleType::Float,
            Scalar::F32 => SampleType::UnfilterableFloat,
            Scalar::Bool
            | Scalar::F16
            | Scalar::F64
            | Scalar::I16
            | Scalar::U16
            | Scalar::I64
            | Scalar::U64
            | Scalar::AbstractInt
            | Scalar::AbstractFloat => return None,
        },
    };
    Some(Layout::Texture { sample_type, view_dimension, multisampled: texture.is_multisampled() })
}
