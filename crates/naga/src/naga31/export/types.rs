//! Types, and the slots of inputs and outputs.

use std::num::NonZeroU32;

use chiaro_ir::{
    Access, AddressSpace, BuiltinValue, Dimension, Io, Length, Sampling, Scalar, Slot, Texture,
    TextureClass, Type, TypeKind,
};
use naga::{
    ArraySize, Handle, ImageClass, ImageDimension, PredeclaredType, StorageAccess, TypeInner,
    VectorSize,
};

use super::{Exporter, Result};
use crate::naga31::pairs::{BUILTIN_VALUES, FORMATS, INTERPOLATIONS, SAMPLINGS, SCALARS};

pub(super) fn size(width: u32) -> VectorSize {
    match width {
        2 => VectorSize::Bi,
        3 => VectorSize::Tri,
        _ => VectorSize::Quad,
    }
}

fn access(access: Access) -> StorageAccess {
    let mut flags = StorageAccess::empty();
    flags.set(StorageAccess::LOAD, access.can_read());
    flags.set(StorageAccess::STORE, access.can_write());
    flags.set(StorageAccess::ATOMIC, access == Access::Atomic);
    flags
}

impl Exporter<'_> {
    pub(super) fn ty(&mut self, ty: Type) -> Result<Handle<naga::Type>> {
        match self.types[ty.index()] {
            Some(handle) if !ty.is_pointer() => Ok(handle),
            _ => self.new_type(ty),
        }
    }

    pub(super) fn scalar(&self, scalar: Scalar) -> Result<naga::Scalar> {
        SCALARS.theirs(scalar).ok_or_else(|| self.lacks(format_args!("`{scalar}`")))
    }

    fn new_type(&mut self, ty: Type) -> Result<Handle<naga::Type>> {
        let module = self.module;
        let handle = match self.predeclared(ty) {
            Some(kind) => self.out.generate_predeclared_type(kind),
            None if module.is_builtin_struct(ty)
                && let Some(handle) = self.ray_struct(ty) =>
            {
                handle
            }
            None => {
                let name = module
                    .types
                    .as_struct(ty)
                    .map(|declaration| module.names[declaration.name].to_owned());
                let inner = self.inner(ty)?;
                self.out.types.insert(naga::Type { name, inner }, naga::Span::UNDEFINED)
            }
        };
        if !ty.is_pointer() {
            self.types[ty.index()] = Some(handle);
        }
        Ok(handle)
    }

    /// What naga calls this type, if it is the result struct of a builtin function.
    fn predeclared(&self, ty: Type) -> Option<PredeclaredType> {
        let [first, second] = self.module.types.members(ty) else { return None };
        let (size, scalar) = (
            first.ty.is_vector().then(|| size(first.ty.width())),
            SCALARS.theirs(first.ty.scalar()?)?,
        );
        self.module.is_builtin_struct(ty).then_some(match second.ty {
            Type::BOOL => PredeclaredType::AtomicCompareExchangeWeakResult(scalar),
            whole if whole.is_float() => PredeclaredType::ModfResult { size, scalar },
            // naga's `frexp` of an `f16` has a 16-bit exponent, so ours becomes an ordinary struct.
            _ if scalar == naga::Scalar::F16 => return None,
            _ => PredeclaredType::FrexpResult { size, scalar },
        })
    }

    fn inner(&mut self, ty: Type) -> Result<TypeInner> {
        let module = self.module;
        Ok(match module.types.kind(ty) {
            TypeKind::Scalar(of) => TypeInner::Scalar(self.scalar(of)?),
            TypeKind::Vector { scalar: of, width } => {
                TypeInner::Vector { size: size(width), scalar: self.scalar(of)? }
            }
            TypeKind::Matrix { scalar: of, columns, rows } => TypeInner::Matrix {
                columns: size(columns),
                rows: size(rows),
                scalar: self.scalar(of)?,
            },
            TypeKind::Atomic(of) => TypeInner::Atomic(self.scalar(of)?),
            TypeKind::Array { element, length, stride } => {
                TypeInner::Array { size: self.length(length)?, base: self.ty(element)?, stride }
            }
            TypeKind::BindingArray { element, length } => {
                TypeInner::BindingArray { size: self.length(length)?, base: self.ty(element)? }
            }
            TypeKind::RayQuery { vertex_return } => TypeInner::RayQuery { vertex_return },
            TypeKind::AccelerationStructure { vertex_return } => {
                TypeInner::AccelerationStructure { vertex_return }
            }
            TypeKind::Struct => {
                let members = module.types.members(ty).iter().map(|member| {
                    let (name, binding) = (
                        Some(module.names[member.name].to_owned()),
                        self.binding(member.io, member.ty)?,
                    );
                    Ok(naga::StructMember {
                        name,
                        ty: self.ty(member.ty)?,
                        binding,
                        offset: member.offset,
                    })
                });
                TypeInner::Struct {
                    members: members.collect::<Result<_>>()?,
                    span: module.types.size(ty),
                }
            }
            TypeKind::Pointer { pointee, .. } => {
                TypeInner::Pointer { base: self.ty(pointee)?, space: self.space(ty)? }
            }
            TypeKind::Sampler { comparison } => TypeInner::Sampler { comparison },
            TypeKind::Texture(texture) => {
                if texture.class == TextureClass::External {
                    // naga's writers look up the type of its parameters, which nothing else names.
                    self.out.generate_external_texture_types();
                }
                image(texture)
                    .ok_or_else(|| self.lacks(format_args!("`{}`", module.type_name(ty))))?
            }
            TypeKind::Void
            | TypeKind::PackedVec3(_)
            | TypeKind::Buffer(_)
            | TypeKind::AtomicVec2u => {
                return Err(self.lacks(format_args!("`{}`", module.type_name(ty))));
            }
        })
    }

    fn length(&mut self, length: Length) -> Result<ArraySize> {
        Ok(match length {
            Length::Override(length) => ArraySize::Pending(self.overridable(length)?),
            Length::Fixed(length) => {
                NonZeroU32::new(length).map_or(ArraySize::Dynamic, ArraySize::Constant)
            }
            Length::Runtime => ArraySize::Dynamic,
        })
    }

    pub(super) fn space(&self, ty: Type) -> Result<naga::AddressSpace> {
        Ok(match ty.space() {
            None => naga::AddressSpace::Handle,
            Some(AddressSpace::Function) => naga::AddressSpace::Function,
            Some(AddressSpace::Private) => naga::AddressSpace::Private,
            Some(AddressSpace::Workgroup) => naga::AddressSpace::WorkGroup,
            Some(AddressSpace::Uniform) => naga::AddressSpace::Uniform,
            Some(AddressSpace::Storage) => {
                naga::AddressSpace::Storage { access: access(ty.access()) }
            }
            Some(AddressSpace::Immediate) => naga::AddressSpace::Immediate,
            Some(AddressSpace::TaskPayload) => naga::AddressSpace::TaskPayload,
            Some(
                other @ (AddressSpace::PixelLocal | AddressSpace::Input | AddressSpace::Output),
            ) => return Err(self.lacks(format_args!("`{}` address space", other.name()))),
        })
    }

    pub(super) fn binding(&self, io: Option<Io>, ty: Type) -> Result<Option<naga::Binding>> {
        let Some(io) = io else { return Ok(None) };
        Ok(Some(match io.slot {
            Slot::Builtin(BuiltinValue::Position) => {
                naga::Binding::BuiltIn(naga::BuiltIn::Position { invariant: io.invariant })
            }
            Slot::Builtin(
                builtin @ (BuiltinValue::Barycentric | BuiltinValue::BarycentricNoPerspective),
            ) => {
                let perspective = builtin == BuiltinValue::Barycentric;
                naga::Binding::BuiltIn(naga::BuiltIn::Barycentric { perspective })
            }
            // `polyfill` has taken these off every entry point, but a struct may still have them.
            Slot::Builtin(BuiltinValue::GlobalInvocationIndex | BuiltinValue::WorkgroupIndex) => {
                return Ok(None);
            }
            Slot::Builtin(builtin) => naga::Binding::BuiltIn(
                BUILTIN_VALUES
                    .theirs(builtin)
                    .ok_or_else(|| self.lacks(format_args!("`@builtin({})`", builtin.name())))?,
            ),
            Slot::Location(location) => {
                let default = if ty.is_float() {
                    naga::Interpolation::Perspective
                } else {
                    naga::Interpolation::Flat
                };
                let interpolation = io
                    .interpolation
                    .and_then(|kind| INTERPOLATIONS.theirs(kind))
                    .unwrap_or(default);
                // wgpu compares the stages field by field, so each default has one spelling: that
                // which naga's front end gives it when it is left out.
                let sampling = match io.sampling {
                    None | Some(Sampling::Center | Sampling::First) => (interpolation
                        == naga::Interpolation::Perspective)
                        .then_some(naga::Sampling::Center),
                    Some(place) => SAMPLINGS.theirs(place),
                };
                naga::Binding::Location {
                    location,
                    interpolation: Some(interpolation),
                    sampling,
                    blend_src: io.blend_src.map(u32::from),
                    per_primitive: io.per_primitive,
                }
            }
            Slot::Color(_) => return Err(self.lacks("`@color` inputs")),
        }))
    }
}

fn image(texture: Texture) -> Option<TypeInner> {
    let dim = match texture.dimension {
        Dimension::D1 => ImageDimension::D1,
        Dimension::D3 => ImageDimension::D3,
        Dimension::Cube | Dimension::CubeArray => ImageDimension::Cube,
        Dimension::D2 | Dimension::D2Array => ImageDimension::D2,
    };
    let multi = texture.is_multisampled();
    let class = match texture.class {
        TextureClass::Storage { format, access: how } => {
            ImageClass::Storage { format: FORMATS.theirs(format)?, access: access(how) }
        }
        TextureClass::External => ImageClass::External,
        TextureClass::Depth | TextureClass::DepthMultisampled => ImageClass::Depth { multi },
        TextureClass::Sampled(of) | TextureClass::Multisampled(of) => {
            ImageClass::Sampled { kind: SCALARS.theirs(of)?.kind, multi }
        }
    };
    Some(TypeInner::Image { dim, arrayed: texture.dimension.is_arrayed(), class })
}
