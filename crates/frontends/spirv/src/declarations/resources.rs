//! The variables of a module, other than its inputs and outputs.

use chiaro_diagnostic::Severity;
use chiaro_ir::{Access, AddressSpace, Binding, Contents, Diagnostic, Length, Name, Type, Value};
use rspirv::spirv::{ExecutionModel, StorageClass};

use super::bindings::{Bindings, binding_of, resource_of};
use super::layout::Layout;
use super::{Kind, Shape};
use crate::binary::{Decorated, Id, Inst, split};
use crate::instructions::Place;
use crate::reader::Reader;
use crate::refusal::{Result, invalid, require, unsupported};
use crate::uses::Use;
use crate::values::{Entity, plain_name};

impl Reader<'_> {
    pub(super) fn variable(&mut self, inst: Inst, bindings: &mut Bindings) -> Result {
        let ([ty, id, _], init) = split(inst.operands)?;
        let Kind::Pointer { class, pointee } = self.outline.kind(ty)? else {
            return Err(invalid("the type of a variable is no pointer"));
        };
        require(class as u32 == inst.operands[2], "a variable has two storage classes")?;
        if !self.uses.of(self.outline, id).contains(Use::NAMED) {
            return Ok(());
        }
        let place = match class {
            StorageClass::Input | StorageClass::Output => return Ok(()),
            StorageClass::Private => return self.private(id, pointee, init.first().copied()),
            StorageClass::UniformConstant => self.handles(id, pointee, bindings)?,
            StorageClass::Uniform | StorageClass::StorageBuffer => {
                self.buffer(id, pointee, class, bindings)?
            }
            StorageClass::PushConstant => self.memory(id, pointee, AddressSpace::Immediate)?,
            StorageClass::Workgroup => self.memory(id, pointee, AddressSpace::Workgroup)?,
            StorageClass::TaskPayloadWorkgroupEXT => {
                self.memory(id, pointee, AddressSpace::TaskPayload)?
            }
            _ => return Err(unsupported(format_args!("the storage class `{class:?}`"))),
        };
        self.define_place(id, place)
    }

    pub(crate) fn add_variable(&mut self, name: Name, ty: Type, binding: Option<Binding>) -> Value {
        let global = self.module.add_global(name, ty, self.span);
        self.module[global].binding = binding;
        self.module[global].value
    }

    /// A block of GLSL may have no name but that of its type.
    fn variable_name(&mut self, id: Id, ty: Id, otherwise: &str) -> Name {
        self.name(id).unwrap_or_else(|| {
            let name = self.outline.name(ty).map(|name| plain_name(&name).to_lowercase());
            self.module
                .names
                .intern(name.as_deref().filter(|it| !it.is_empty()).unwrap_or(otherwise))
        })
    }

    fn private(&mut self, id: Id, pointee: Id, init: Option<Id>) -> Result {
        if let Kind::RayQuery = self.outline.kind(pointee)? {
            self.rays.private.insert(id, None);
            return Ok(());
        }
        let (ty, name) = (self.data_type(pointee)?, self.name_or(id, "global"));
        let variable = self.private_variable(name, ty, init)?;
        self.define_place(id, Place::plain(variable))
    }

    pub(crate) fn private_variable(
        &mut self,
        name: Name,
        ty: Type,
        init: Option<Id>,
    ) -> Result<Value> {
        let global = self.module.add_global(
            name,
            ty.pointer(AddressSpace::Private, Access::ReadWrite),
            self.span,
        );
        let variable = self.module[global].value;
        if let Some(init) = init {
            match self.entity(init)? {
                Entity::NonFinite => self.functions.late_initializers.push((variable, init)),
                _ => self.module[global].init = Some(self.value_as(init, ty)?),
            }
        }
        Ok(variable)
    }

    /// The length of a workgroup variable or a binding array, which may be an override-expression.
    fn open_length(&mut self, length: Option<Id>) -> Result<Length> {
        if let Some(length) = length
            && let value = self.value(length)?
            && !self.module.is_constant(value)
        {
            return self.narrow(value).map(Length::Override);
        }
        self.length(length)
    }

    /// A variable that has no binding.
    fn memory(&mut self, id: Id, pointee: Id, space: AddressSpace) -> Result<Place> {
        let is_shared = space != AddressSpace::Immediate;
        if is_shared && self.outline.decorations(id).has(Decorated::VOLATILE) {
            return Err(unsupported("`volatile` workgroup memory"));
        }
        let context = self.context_of(id, is_shared);
        let layout = match self.outline.kind(pointee)? {
            Kind::Array { element, length } if space == AddressSpace::Workgroup => {
                let length = self.open_length(length)?;
                self.array_layout(pointee, element, length, context)?
            }
            _ => self.layout(pointee, context)?,
        };
        if self.module.types.contains(layout.ty, Contents::FLOAT_ATOMIC) {
            return Err(unsupported("atomic floats outside storage buffers"));
        }
        let name =
            self.variable_name(id, pointee, if is_shared { "shared_data" } else { "constants" });
        let pointer =
            self.add_variable(name, layout.ty.pointer(space, space.default_access()), None);
        Ok(Place::Memory { pointer, shape: layout.shape })
    }

    fn buffer(
        &mut self,
        id: Id,
        pointee: Id,
        class: StorageClass,
        bindings: &mut Bindings,
    ) -> Result<Place> {
        let (block, Kind::Struct(members), array) = resource_of(self.outline, pointee)? else {
            return Err(invalid("a buffer holds no struct"));
        };
        let (own, uses) = (self.outline.decorations(id), self.uses.of(self.outline, id));
        let of_members =
            (0..members.len() as u32).map(|at| self.outline.member_decorations(block, at));
        let (all, any) = of_members.fold((Decorated::all(), own.flags), |(all, any), member| {
            (all & member.flags, any | member.flags)
        });
        let is_storage = class == StorageClass::StorageBuffer
            || self.outline.decorations(block).has(Decorated::BUFFER_BLOCK);
        // WGSL lets no vertex shader have a buffer that could be written.
        let is_vertex =
            |entry: &Inst| entry.operands.first() == Some(&(ExecutionModel::Vertex as u32));
        let is_read_only = (all | own.flags).contains(Decorated::NON_WRITABLE)
            || self.outline.entry_points.iter().any(is_vertex);
        let is_writable = is_storage && (uses.contains(Use::WRITTEN) || !is_read_only);

        let context = self.context_of(id, is_writable);
        let mut layout = match array {
            Some(_) => self.layout(block, context)?,
            None => {
                self.buffer_layout(block, &self.outline.name(id).unwrap_or_default(), context)?
            }
        };
        if let Some(length) = array {
            let length = self.open_length(length)?;
            layout = Layout {
                ty: self.module.types.binding_array(layout.ty, length),
                shape: layout.shape.and_then(|_| self.layouts.shape(Shape::Elements(layout.shape))),
            };
        }
        let space = if is_storage { AddressSpace::Storage } else { AddressSpace::Uniform };
        let ty =
            layout.ty.pointer(space, if is_writable { Access::ReadWrite } else { Access::Read });
        let name = self.variable_name(id, block, "data");
        let binding = binding_of(self.outline, id)?;
        let (pointer, place) =
            match bindings.viewed.get_mut(&binding).filter(|_| is_storage && array.is_none()) {
                Some(known) => {
                    let buffer = self.viewed_buffer(name, ty, binding, known)?;

                    (buffer, Place::View { buffer, ty, shape: layout.shape })
                }
                None => {
                    let pointer = self.add_variable(name, ty, Some(binding));
                    (pointer, Place::Memory { pointer, shape: layout.shape })
                }
            };

        let is_volatile = any.contains(Decorated::VOLATILE) || uses.contains(Use::VOLATILE);
        let is_coherent = any.contains(Decorated::COHERENT) || uses.contains(Use::COHERENT);
        if let (true, Some(global)) = (is_storage, self.module.as_global(pointer)) {
            self.check_coherence(is_coherent || is_volatile)?;
            self.module[global].volatile |= is_volatile;
            self.module[global].coherent |=
                is_coherent && (is_volatile || self.uses.memory.listens);
        }
        Ok(place)
    }

    /// The untyped buffer behind a view of the type `ty`. It can be written if any of its views can.
    fn viewed_buffer(
        &mut self,
        name: Name,
        ty: Type,
        binding: Binding,
        known: &mut Option<Value>,
    ) -> Result<Value> {
        if self.module.types.contains(ty, Contents::ATOMIC) {
            return Err(unsupported("atomic operations on one of several views of a buffer"));
        }
        let whole = ty.with_pointee(self.module.types.buffer(Length::Runtime));
        let buffer = *known.get_or_insert_with(|| self.add_variable(name, whole, Some(binding)));
        if ty.access().can_write() {
            self.module.set_type(buffer, whole);
        }
        Ok(buffer)
    }

    /// A texture, a sampler, both, an acceleration structure, or an array of one of those.
    fn handles(&mut self, id: Id, pointee: Id, bindings: &mut Bindings) -> Result<Place> {
        let (_, kind, array) = resource_of(self.outline, pointee)?;
        let (binding, uses) = (binding_of(self.outline, id)?, self.uses.of(self.outline, id));
        let length = array.map(|length| self.open_length(length)).transpose()?;
        let add = |reader: &mut Self, name, ty, binding| {
            let ty = length.map_or(ty, |length| reader.module.types.binding_array(ty, length));
            reader.add_variable(name, ty, Some(binding))
        };
        let mut name =
            self.name_or(id, if let Kind::Sampler = kind { "sampling" } else { "image" });
        let texture = match kind {
            Kind::Image(image) | Kind::Combined(image) => {
                if image.is_attachment() {
                    let name = &self.module.names[name];
                    let remark = format!("the input attachment `{name}` is a texture at {binding}");
                    self.remarks.push(Diagnostic::new(Severity::Info, remark));
                }
                let texture = self.texture(id, image, binding)?;
                Some(self.module.types.texture(texture))
            }
            Kind::AccelerationStructure => {
                Some(self.module.types.acceleration_structure(self.outline.fetches_positions))
            }
            Kind::Sampler => None,
            Kind::Array { .. } => return Err(unsupported("an array of arrays of resources")),
            _ => return Err(unsupported("a uniform that is in no block")),
        };
        let texture = texture.map(|ty| add(self, name, ty, binding));

        let ty = match (uses.contains(Use::COMPARES), uses.contains(Use::SAMPLES)) {
            (true, true) => {
                return Err(unsupported(
                    "a sampler that is used both with and without a comparison",
                ));
            }
            (true, false) => Type::COMPARISON_SAMPLER,
            (false, false) if texture.is_some() => {
                return Ok(Place::Handles { texture, sampler: None });
            }
            (false, _) => Type::SAMPLER,
        };
        if texture.is_some() {
            name = self.module.names.intern(&[&self.module.names[name], "_sampler"].concat());
        }
        let binding = self.sampler_binding(name, binding, bindings)?;
        Ok(Place::Handles { texture, sampler: Some(add(self, name, ty, binding)) })
    }
}
