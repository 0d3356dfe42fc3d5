//! Types, variables and the signatures of functions.

use rustc_hash::FxHashSet;

use super::{Verdict, Verifier, invalid, require};
use crate::{
    Access, AddressSpace, Contents, Function, Length, MAX_TYPE_DEPTH, Op, Scalar, Slot, Span,
    TextureClass, Type, TypeKind, Value,
};

impl Verifier<'_> {
    pub(super) fn types(&self) -> Verdict {
        let types = &self.module.types;
        for ty in types.all().skip(crate::types::FIXED_COUNT) {
            let span = types.as_struct(ty).map_or(Span::NONE, |declaration| declaration.span);
            require(types.depth(ty) <= MAX_TYPE_DEPTH, span, "types nest too deeply")?;
            if !self.is_well_formed(ty) {
                let name = self.module.type_name(ty);
                return Err(invalid(span, format!("`{name}` is not a well-formed type")));
            }
        }
        Ok(())
    }

    fn is_well_formed(&self, ty: Type) -> bool {
        let types = &self.module.types;
        let is_part = |ty: Type| {
            ty != Type::VOID
                && !ty.is_pointer()
                && !types.contains(
                    ty,
                    Contents::HANDLE
                        | Contents::BUFFER
                        | Contents::OVERRIDE_SIZE
                        | Contents::BINDING_ARRAY
                        | Contents::RAY_QUERY,
                )
        };
        let is_sized = |ty| !types.contains(ty, Contents::RUNTIME_SIZE);
        // The offsets of an oversized type mean nothing. It is refused where it is used.
        let layout_is_lost = types.contains(ty, Contents::OVERSIZED);
        match types.kind(ty) {
            TypeKind::Atomic(scalar) => scalar.has_atomic(),
            TypeKind::BindingArray { element, length } => {
                let is_resource = types.as_struct(element).is_some()
                    || (types.is_handle(element) && !element.is_pointer());
                let barred = Contents::BINDING_ARRAY | Contents::EXTERNAL_TEXTURE;
                is_resource && !types.contains(element, barred) && length != Length::Fixed(0)
            }
            TypeKind::PackedVec3(scalar) => scalar != Scalar::Bool,
            TypeKind::Texture(texture) => texture.is_valid(),
            TypeKind::Buffer(bytes) => {
                bytes.fixed().is_none_or(|bytes| bytes > 0 && bytes % 2 == 0)
            }
            TypeKind::Array { element, length, stride } => {
                let strides = layout_is_lost
                    || (stride >= types.size(element) && stride % types.align(element) == 0);
                is_part(element) && is_sized(element) && length != Length::Fixed(0) && strides
            }
            TypeKind::Struct => {
                let members = types.members(ty);
                let follow = members.windows(2).all(|pair| {
                    is_sized(pair[0].ty)
                        && pair[0].offset.saturating_add(types.size(pair[0].ty)) <= pair[1].offset
                });
                let aligned =
                    members.iter().all(|member| member.offset % types.align(member.ty) == 0);
                members
                    .last()
                    .is_some_and(|last| is_sized(last.ty) || types.as_struct(last.ty).is_none())
                    && members.iter().all(|member| is_part(member.ty))
                    && types.align(ty).is_power_of_two()
                    && (layout_is_lost || (follow && aligned))
            }
            TypeKind::Void
            | TypeKind::Scalar(_)
            | TypeKind::Vector { .. }
            | TypeKind::Matrix { .. }
            | TypeKind::Pointer { .. }
            | TypeKind::AtomicVec2u
            | TypeKind::RayQuery { .. }
            | TypeKind::AccelerationStructure { .. }
            | TypeKind::Sampler { .. } => true,
        }
    }

    /// Whether a variable or a view may hold this type.
    pub(super) fn is_memory(&self, ty: Type) -> bool {
        ty != Type::VOID
            && !self.module.types.contains(
                ty,
                Contents::HANDLE
                    | Contents::ABSTRACT
                    | Contents::OVERSIZED
                    | Contents::BINDING_ARRAY
                    | Contents::RAY_QUERY,
            )
    }

    /// Whether this is a texture, sampler or acceleration structure, and not an array of them.
    pub(super) fn is_one_handle(&self, ty: Type) -> bool {
        self.module.types.is_handle(ty) && !self.module.types.contains(ty, Contents::BINDING_ARRAY)
    }

    /// Whether a pointer's pointee suits its address space.
    fn suits_space(&self, ty: Type) -> bool {
        let types = &self.module.types;
        let lacks = |contents| self.is_memory(ty.pointee()) && !types.contains(ty, contents);
        let suits = match ty.space() {
            Some(AddressSpace::Storage) => {
                lacks(Contents::BOOL | Contents::OVERRIDE_SIZE)
                    && (ty.access().can_write() || lacks(Contents::ATOMIC))
            }
            Some(AddressSpace::Uniform | AddressSpace::Immediate) => {
                lacks(Contents::BOOL | Contents::OVERRIDE_SIZE | Contents::ATOMIC)
            }
            Some(AddressSpace::Workgroup) => {
                lacks(Contents::FLOAT_ATOMIC | Contents::ATOMIC_VEC2U)
                    && self.has_valid_length(ty.pointee())
            }
            Some(AddressSpace::TaskPayload) => lacks(
                Contents::FLOAT_ATOMIC
                    | Contents::ATOMIC_VEC2U
                    | Contents::OVERRIDE_SIZE
                    | Contents::BUFFER,
            ),
            Some(AddressSpace::PixelLocal) => {
                let members = types.members(ty.pointee());
                let is_word = |ty| matches!(ty, Type::I32 | Type::U32 | Type::F32);
                !members.is_empty() && members.iter().all(|member| is_word(member.ty))
            }
            Some(AddressSpace::Input | AddressSpace::Output) => {
                self.is_value(ty.pointee()) && !types.contains(ty, Contents::STRUCT)
            }
            Some(AddressSpace::Function | AddressSpace::Private) => self.is_value(ty.pointee()),
            None => false,
        };
        let has_its_access = |space: AddressSpace| {
            space == AddressSpace::Storage || ty.access() == space.default_access()
        };
        suits && ty.access().can_read() && ty.space().is_some_and(has_its_access)
    }

    /// False for an array or buffer whose length is not a valid override-expression.
    fn has_valid_length(&self, ty: Type) -> bool {
        let (TypeKind::Array { length, .. }
        | TypeKind::BindingArray { length, .. }
        | TypeKind::Buffer(length)) = self.module.types.kind(ty)
        else {
            return true;
        };
        if let Length::Override(length) = length { self.is_size(length) } else { true }
    }

    /// Whether this is a positive integer constant, or an integer of the overrides block.
    pub(super) fn is_size(&self, value: Value) -> bool {
        let (module, value) = (self.module, self.module.resolve(value));
        matches!(module.type_of(value), Type::I32 | Type::U32)
            && (module.as_u32(value).is_some_and(|size| size > 0)
                || (self.visible[value.index()] && module.is_placed(value)))
    }

    pub(super) fn overrides(&self) -> Verdict {
        let (module, mut ids) = (self.module, FxHashSet::default());
        for inst in module.instructions(module.overrides_block()) {
            if let Op::Override { id: Some(id), .. } = module.op(inst) {
                require(ids.insert(id), module.span(inst), "two overrides share an id")?;
            }
        }
        Ok(())
    }

    pub(super) fn globals(&self) -> Verdict {
        let module = self.module;
        for global in module.globals() {
            let data = &module[global];
            let (whole, span) = (module.type_of(data.value), module.span(data.value));
            let ty = module.types.resource(whole);
            let rule = |holds: bool, rule: &str| match holds {
                true => Ok(()),
                false => Err(invalid(span, format!("`{}` {rule}", module.global_name(global)))),
            };
            let (space, is_handle) = (ty.space(), !ty.is_pointer() && module.types.is_handle(ty));
            let is_sized = space == Some(AddressSpace::Storage)
                || !module.types.contains(ty, Contents::RUNTIME_SIZE);
            let suits = space != Some(AddressSpace::Function) && self.suits_space(ty) && is_sized;
            rule(is_handle || suits, "has a type that does not suit its address space")?;
            let is_resource =
                is_handle || matches!(space, Some(AddressSpace::Uniform | AddressSpace::Storage));
            rule(data.binding.is_some() || !is_resource, "needs a binding")?;
            rule(
                whole == ty || (is_resource && self.has_valid_length(whole.pointee())),
                "cannot be this binding array",
            )?;
            rule(
                !(data.coherent || data.volatile) || space == Some(AddressSpace::Storage),
                "is coherent or volatile, but no storage buffer",
            )?;
            // A target may read a colour attachment through a descriptor.
            let is_color = data.io.is_some_and(|io| matches!(io.slot, Slot::Color(_)));
            rule(data.binding.is_none() || is_resource || is_color, "cannot have a binding")?;
            let class = module.types.as_texture(whole).map(|texture| texture.class);
            rule(
                !data.ordered
                    || matches!(
                        class,
                        Some(TextureClass::Storage { access: Access::ReadWrite, .. })
                    ),
                "is ordered, but no `read_write` storage texture",
            )?;
            let is_io = matches!(space, Some(AddressSpace::Input | AddressSpace::Output));
            rule(data.io.is_some() == is_io, "must have a slot just if it is an input or output")?;
            if let Some(init) = data.init {
                self.operand(init, span)?;
                rule(
                    space == Some(AddressSpace::Private) && module.type_of(init) == ty.pointee(),
                    "cannot have this initializer",
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn signature(&self, function: Function) -> Verdict {
        let (module, data) = (self.module, &self.module[function]);
        for param in &data.params {
            let ty = module.type_of(param.value);
            let suits = if ty.is_pointer() {
                use AddressSpace::{Input, Output, PixelLocal};
                self.suits_space(ty) && !matches!(ty.space(), Some(Input | Output | PixelLocal))
            } else {
                self.is_one_handle(ty) || self.is_value(ty)
            };
            require(
                suits && module.op(param.value) == Op::Param,
                data.span,
                "a parameter cannot have this type",
            )?;
        }
        require(
            data.result == Type::VOID || self.is_value(data.result),
            data.span,
            "a result cannot have this type",
        )?;
        match &data.entry_point {
            Some(entry) => self.entry_point(function, entry),
            None => require(
                data.result_io.is_none() && data.params.iter().all(|param| param.io.is_none()),
                data.span,
                "only the parameters and result of an entry point have slots",
            ),
        }
    }
}
