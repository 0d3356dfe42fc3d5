//! Types, in their short spellings, and structs with the attributes that give their layout.

use chiaro_c_like::{Precedence, Templates};
use chiaro_ir::{AddressSpace, Length, Scalar, Span, Type, TypeKind};

use super::Printer;
use crate::extensions;

/// The last letter of aliases such as `vec3f`, if this scalar has them.
fn alias_letter(scalar: Scalar) -> Option<&'static str> {
    match scalar {
        Scalar::I32 => Some("i"),
        Scalar::U32 => Some("u"),
        Scalar::F32 => Some("f"),
        Scalar::F16 => Some("h"),
        Scalar::I16 | Scalar::U16 | Scalar::I64 | Scalar::U64 | Scalar::F64 => None,
        Scalar::Bool | Scalar::AbstractInt | Scalar::AbstractFloat => None,
    }
}

impl Printer<'_> {
    pub(super) fn write_type(&mut self, ty: Type) {
        let types = &self.module.types;
        self.enables.extend(ty.scalar().and_then(extensions::of_scalar));
        match types.kind(ty) {
            TypeKind::Struct if self.module.is_builtin_struct(ty) && !self.is_nameless(ty) => {
                self.enables.insert(extensions::RAY_QUERY);
                self.w.push(&self.module.type_name(ty));
            }
            TypeKind::Struct => {
                self.declare_struct(ty);
                self.w.struct_name(ty);
            }
            TypeKind::Array { element, length, stride } => {
                self.template("array<$T", element, &[]);
                self.length(", ", length, "");
                if stride != types.natural_stride(element) {
                    self.ir_feature(Span::NONE, "an explicit stride");
                    self.w.push(", stride ").number(stride);
                }
                self.w.push(">");
            }
            TypeKind::Buffer(length) => {
                self.w.push("buffer");
                self.length("<", length, ">");
            }
            TypeKind::Pointer { space, pointee, access } => {
                self.w.push("ptr<").push(space.name());
                self.template(", $T", pointee, &[]);
                let is_written = space == AddressSpace::Storage && access.can_write();
                self.w.push(if is_written { ", read_write>" } else { ">" });
            }
            TypeKind::Scalar(scalar) => _ = self.w.push(scalar.name()),
            TypeKind::Vector { scalar, width } if let Some(letter) = alias_letter(scalar) => {
                self.w.push("vec").number(width).push(letter);
            }
            TypeKind::Matrix { scalar, columns, rows }
                if let Some(letter) = alias_letter(scalar) =>
            {
                self.w.push("mat").number(columns).push("x").number(rows).push(letter);
            }
            TypeKind::PackedVec3(_) => {
                self.ir_feature(Span::NONE, "a packed vector");
                self.w.push(&self.module.type_name(ty));
            }
            TypeKind::BindingArray { element, length } => {
                self.enables.insert("wgpu_binding_array");
                self.template("binding_array<$T", element, &[]);
                self.length(", ", length, "");
                self.w.push(">");
            }
            TypeKind::RayQuery { vertex_return }
            | TypeKind::AccelerationStructure { vertex_return } => {
                self.enables.insert(extensions::RAY_QUERY);
                self.enables.extend(vertex_return.then_some("wgpu_ray_query_vertex_return"));
                self.w.push(&self.module.type_name(ty));
            }
            TypeKind::AtomicVec2u => {
                self.enables.insert("atomic_vec2u_min_max");
                self.w.push(&self.module.type_name(ty));
            }
            TypeKind::Void
            | TypeKind::Vector { .. }
            | TypeKind::Matrix { .. }
            | TypeKind::Atomic(_)
            | TypeKind::Sampler { .. }
            | TypeKind::Texture(_) => _ = self.w.push(&self.module.type_name(ty)),
        }
    }

    /// Whether a type is the result of a builtin function that WGSL has no name for.
    pub(super) fn is_nameless(&self, ty: Type) -> bool {
        self.module.is_builtin_struct(ty) && self.module.type_name(ty).starts_with("__")
    }

    fn length(&mut self, before: &str, length: Length, after: &str) {
        match length {
            Length::Runtime => return,
            Length::Fixed(count) => _ = self.w.push(before).number(count),
            Length::Override(count) => {
                self.w.push(before);
                self.count(count, Precedence::Sum);
            }
        }
        self.w.push(after);
    }

    pub(super) fn declare_struct(&mut self, ty: Type) {
        let (module, types) = (self.module, &self.module.types);
        if self.w.knows_struct(ty) {
            return;
        }
        if module.is_builtin_struct(ty) {
            self.ir_feature(Span::NONE, &format!("the name of `{}`", module.type_name(ty)));
        }
        if let Some(first) = types.members(ty).first().filter(|first| first.offset > 0) {
            self.ir_feature(first.span, "a struct whose first member is not at its start");
        }
        self.w.bind_struct(ty);
        self.declaration(|this| {
            let scope = this.w.push("struct ").struct_name(ty).open();
            for (index, member) in types.members(ty).iter().enumerate() {
                this.w.line();
                this.layout_attributes(ty, index);
                this.io(member.io);
                this.w.member_name(ty, index as u32);
                this.template(": $T,", member.ty, &[]);
            }
            this.w.close(scope);
        });
    }

    /// Writes what gives a struct its layout, where that is not the natural one.
    ///
    /// The first member carries the alignment of the whole. A gap becomes the size of the member
    /// before it.
    fn layout_attributes(&mut self, ty: Type, index: usize) {
        let types = &self.module.types;
        let (members, align) = (types.members(ty), types.align(ty));
        if index == 0 && members.iter().all(|member| types.align(member.ty) < align) {
            self.attribute("align", Some(align));
        }
        let member = &members[index];
        let (next_offset, next_align) = match members.get(index + 1) {
            Some(next) => (next.offset, types.align(next.ty)),
            None => (types.size(ty), align),
        };
        let end = u64::from(member.offset) + u64::from(types.size(member.ty));
        if end.next_multiple_of(next_align.into()) < next_offset.into() {
            self.attribute("size", Some(next_offset - member.offset));
        }
    }
}
