//! Types, and the slots of inputs and outputs.

use chiaro_ir::{
    Access, AddressSpace, Builtin, BuiltinValue, Contents, Dimension, Interpolation, Io, Length,
    Sampling, Scalar, Slot, StructBuilder, Texture, TextureClass, Type,
};
use naga::{
    ArraySize, Handle, ImageClass, ImageDimension, PredeclaredType, StorageAccess, TypeInner,
};

use super::{Importer, Result};
use crate::naga31::pairs::{BUILTIN_VALUES, FORMATS, INTERPOLATIONS, SAMPLINGS, SCALARS};

impl Importer<'_> {
    pub(super) fn ty(&mut self, handle: Handle<naga::Type>) -> Result<Type> {
        if let Some(&ty) = self.types.get(&handle) {
            return Ok(ty);
        }
        let ty = self.deeper(|this| this.convert_type(handle))?;
        self.types.insert(handle, ty);
        Ok(ty)
    }

    pub(super) fn scalar(&self, scalar: naga::Scalar) -> Result<Scalar> {
        let kind = if scalar.kind == naga::ScalarKind::Float { "floats" } else { "integers" };
        SCALARS
            .ours(scalar)
            .ok_or_else(|| self.lacks(format!("{}-bit {kind}", 8 * u32::from(scalar.width))))
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "any other type is refused")]
    fn convert_type(&mut self, handle: Handle<naga::Type>) -> Result<Type> {
        let data = self.source.types.get_handle(handle).map_err(|_| self.dangling())?;
        Ok(match data.inner {
            TypeInner::Scalar(scalar) => Type::of(self.scalar(scalar)?),
            TypeInner::Vector { size, scalar } => Type::vector(self.scalar(scalar)?, size.into()),
            TypeInner::Matrix { columns, rows, scalar } => {
                Type::matrix(self.scalar(scalar)?, columns.into(), rows.into())
            }
            TypeInner::Atomic(scalar) => {
                let scalar = self.scalar(scalar)?;
                self.module.types.atomic(scalar)
            }
            TypeInner::Pointer { base, space } => {
                let pointee = self.ty(base)?;
                self.pointer(pointee, space)?
            }
            TypeInner::ValuePointer { size, scalar, space } => {
                self.pointer(Type::vector(self.scalar(scalar)?, size.map_or(1, u32::from)), space)?
            }
            TypeInner::Array { base, size, stride } => self.array(base, size, stride)?,
            TypeInner::BindingArray { base, size } => {
                let (element, length) = (self.ty(base)?, self.length(size)?);
                self.module.types.binding_array(element, length)
            }
            TypeInner::RayQuery { vertex_return } => self.module.types.ray_query(vertex_return),
            TypeInner::AccelerationStructure { vertex_return } => {
                self.module.types.acceleration_structure(vertex_return)
            }
            TypeInner::Struct { .. } if self.source.special_types.ray_desc == Some(handle) => {
                self.module.ray_desc_type()
            }
            TypeInner::Struct { .. }
                if self.source.special_types.ray_intersection == Some(handle) =>
            {
                self.module.ray_intersection_type()
            }
            TypeInner::Struct { ref members, span } => match self.predeclared(handle)? {
                Some(ty) => ty,
                None => self.structure(data.name.as_deref(), members, span)?,
            },
            TypeInner::Image { dim, arrayed, class } => self.texture(dim, arrayed, class)?,
            TypeInner::Sampler { comparison: true } => Type::COMPARISON_SAMPLER,
            TypeInner::Sampler { comparison: false } => Type::SAMPLER,
            ref other => return Err(self.lacks(other)),
        })
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "any other address space is refused")]
    pub(super) fn pointer(&self, pointee: Type, space: naga::AddressSpace) -> Result<Type> {
        let space = match space {
            naga::AddressSpace::Function => AddressSpace::Function,
            naga::AddressSpace::Private => AddressSpace::Private,
            naga::AddressSpace::WorkGroup => AddressSpace::Workgroup,
            naga::AddressSpace::Uniform => AddressSpace::Uniform,
            naga::AddressSpace::Immediate => AddressSpace::Immediate,
            naga::AddressSpace::TaskPayload => AddressSpace::TaskPayload,
            naga::AddressSpace::Handle => return Ok(pointee),
            naga::AddressSpace::Storage { access } if access.contains(StorageAccess::STORE) => {
                return Ok(pointee.pointer(AddressSpace::Storage, Access::ReadWrite));
            }
            naga::AddressSpace::Storage { .. } => AddressSpace::Storage,
            other => return Err(self.lacks(other)),
        };
        Ok(pointee.pointer(space, space.default_access()))
    }

    /// Whether a type must be laid out anew, because it holds a `bool`. naga gives that one byte
    /// and WGSL four, but no host ever sees one.
    fn has_own_layout(&self, ty: Type) -> bool {
        self.module.types.contains(ty, Contents::BOOL)
    }

    fn length(&mut self, size: ArraySize) -> Result<Length> {
        Ok(match size {
            ArraySize::Constant(length) => Length::Fixed(length.get()),
            ArraySize::Dynamic => Length::Runtime,
            ArraySize::Pending(length) => {
                let length = self.overridable(length)?;
                self.module.as_u32(length).map_or(Length::Override(length), Length::Fixed)
            }
        })
    }

    fn array(&mut self, base: Handle<naga::Type>, size: ArraySize, stride: u32) -> Result<Type> {
        let (element, length) = (self.ty(base)?, self.length(size)?);
        let stride = if self.has_own_layout(element) {
            self.module.types.natural_stride(element)
        } else {
            stride
        };
        Ok(self.module.types.strided_array(element, length, stride))
    }

    fn structure(
        &mut self,
        name: Option<&str>,
        members: &[naga::StructMember],
        span: u32,
    ) -> Result<Type> {
        let types = members.iter().map(|member| self.ty(member.ty)).collect::<Result<Vec<_>>>()?;
        // The readers give no real offsets to the structs that they make for an entry point's
        // outputs.
        let is_interface = members.iter().any(|member| member.binding.is_some());
        let is_laid_out =
            members.windows(2).all(|pair| pair[0].offset < pair[1].offset) && span != 0xffff;
        let is_aligned = members
            .iter()
            .zip(&types)
            .all(|(member, &ty)| member.offset % self.module.types.align(ty) == 0);
        let is_anew = types.iter().any(|&ty| self.has_own_layout(ty))
            || (is_interface && !(is_laid_out && is_aligned));

        let name = name.map(|name| name.trim_start_matches('_')).filter(|name| !name.is_empty());
        let mut builder =
            StructBuilder::new(self.module.names.intern(name.unwrap_or("Struct")), self.span);
        for (at, (member, &ty)) in members.iter().zip(&types).enumerate() {
            let io = self.io(member.binding.as_ref())?;
            let name = member
                .name
                .clone()
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| format!("member_{at}"));
            let (name, types) = (self.module.names.intern(&name), &self.module.types);
            if is_anew {
                builder.member(types, name, ty)
            } else {
                builder.member_at(types, name, ty, member.offset)
            }
            .io = io;
        }
        if !is_anew
            && !types.iter().any(|&ty| self.module.types.contains(ty, Contents::RUNTIME_SIZE))
        {
            builder.pad_to(span, 1);
        }
        Ok(builder.finish(&mut self.module.types))
    }

    /// The result struct of a builtin function, if this is one.
    fn predeclared(&mut self, handle: Handle<naga::Type>) -> Result<Option<Type>> {
        let all = &self.source.special_types.predeclared_types;
        let (function, args) = match all.iter().find(|&(_, &ty)| ty == handle) {
            None => return Ok(None),
            Some((&PredeclaredType::AtomicCompareExchangeWeakResult(scalar), _)) => {
                let scalar = self.scalar(scalar)?;
                let pointer = self
                    .module
                    .types
                    .atomic(scalar)
                    .pointer(AddressSpace::Workgroup, Access::ReadWrite);
                (
                    Builtin::AtomicCompareExchangeWeak,
                    vec![pointer, Type::of(scalar), Type::of(scalar)],
                )
            }
            Some((
                kind @ (PredeclaredType::ModfResult { size, scalar }
                | PredeclaredType::FrexpResult { size, scalar }),
                _,
            )) => {
                let function = if matches!(kind, PredeclaredType::ModfResult { .. }) {
                    Builtin::Modf
                } else {
                    Builtin::Frexp
                };
                (function, vec![Type::vector(self.scalar(*scalar)?, size.map_or(1, u32::from))])
            }
        };
        Ok(self.module.resolve_builtin(function, &args, false).map(|signature| signature.result()))
    }

    fn texture(&mut self, dim: ImageDimension, arrayed: bool, class: ImageClass) -> Result<Type> {
        let dimension = match (dim, arrayed) {
            (ImageDimension::D1, false) => Dimension::D1,
            (ImageDimension::D2, false) => Dimension::D2,
            (ImageDimension::D2, true) => Dimension::D2Array,
            (ImageDimension::D3, false) => Dimension::D3,
            (ImageDimension::Cube, false) => Dimension::Cube,
            (ImageDimension::Cube, true) => Dimension::CubeArray,
            _ => return Err(self.lacks("an array of 1D or 3D textures")),
        };
        let class = match class {
            ImageClass::Sampled { kind, multi } => {
                let scalar = self.scalar(naga::Scalar { kind, width: 4 })?;
                if multi {
                    TextureClass::Multisampled(scalar)
                } else {
                    TextureClass::Sampled(scalar)
                }
            }
            ImageClass::Depth { multi: true } => TextureClass::DepthMultisampled,
            ImageClass::Depth { multi: false } => TextureClass::Depth,
            ImageClass::External => TextureClass::External,
            ImageClass::Storage { format, access } => TextureClass::Storage {
                format: FORMATS.ours(format).ok_or_else(|| self.lacks(format))?,
                access: match (
                    access.contains(StorageAccess::LOAD),
                    access.contains(StorageAccess::STORE),
                ) {
                    _ if access.contains(StorageAccess::ATOMIC) => Access::Atomic,
                    (true, true) => Access::ReadWrite,
                    (false, true) => Access::Write,
                    (_, false) => Access::Read,
                },
            },
        };
        let texture = Texture { dimension, class };
        if !texture.is_valid() {
            return Err(self.lacks(format!("a {} texture of this kind", dimension.name())));
        }
        Ok(self.module.types.texture(texture))
    }

    pub(super) fn io(&self, binding: Option<&naga::Binding>) -> Result<Option<Io>> {
        let io = match binding {
            None => return Ok(None),
            Some(&naga::Binding::BuiltIn(naga::BuiltIn::Position { invariant })) => {
                let mut io = Io::from(BuiltinValue::Position);
                io.invariant = invariant;
                io
            }
            Some(&naga::Binding::BuiltIn(naga::BuiltIn::Barycentric { perspective })) => {
                match perspective {
                    true => BuiltinValue::Barycentric.into(),
                    false => BuiltinValue::BarycentricNoPerspective.into(),
                }
            }
            Some(&naga::Binding::BuiltIn(builtin)) => {
                BUILTIN_VALUES.ours(builtin).ok_or_else(|| self.lacks(builtin))?.into()
            }
            Some(&naga::Binding::Location {
                location,
                interpolation,
                sampling,
                blend_src,
                per_primitive,
            }) => {
                let mut io = Io::new(Slot::Location(location));
                io.per_primitive = per_primitive;
                io.interpolation = interpolation
                    .map(|kind| INTERPOLATIONS.ours(kind).ok_or_else(|| self.lacks(kind)))
                    .transpose()?;
                io.sampling = sampling
                    .and_then(|place| SAMPLINGS.ours(place))
                    .filter(|&place| place != Sampling::Center);
                io.interpolation = io
                    .interpolation
                    .filter(|&kind| kind != Interpolation::Perspective || io.sampling.is_some());
                io.blend_src = blend_src.map(|index| index as u8);
                io
            }
        };
        Ok(Some(io))
    }
}
