//! Declaring arrays and structs. Structs get explicit padding, so that their layout is WGSL's.

use chiaro_c_like::Templates;
use chiaro_ir::{AddressSpace, Contents, Scalar, Type, TypeKind};

use super::Printer;

/// A C array cannot be assigned, passed or returned, but a struct that holds one can.
const ARRAY_TEMPLATE: &str = "\
template <typename T, size_t N>
struct wgsl_array {
    T elements[N];
    thread T& operator[](size_t i) thread { return elements[i]; }
    device T& operator[](size_t i) device { return elements[i]; }
    threadgroup T& operator[](size_t i) threadgroup { return elements[i]; }
    const thread T& operator[](size_t i) const thread { return elements[i]; }
    const device T& operator[](size_t i) const device { return elements[i]; }
    const constant T& operator[](size_t i) const constant { return elements[i]; }
";
/// Only Metal 3 has this address space.
const IN_PAYLOAD: &str =
    "    object_data T& operator[](size_t i) object_data { return elements[i]; }\n";

/// Metal's size and alignment of a type, in bytes.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) size: u64,
    pub(super) align: u64,
    /// Whether it is a struct with padding members, which the shader does not have.
    pub(super) is_padded: bool,
}

impl Printer<'_> {
    /// The layout of a type, which is declared first if need be.
    pub(super) fn layout(&mut self, ty: Type) -> Layout {
        if let Some(known) = self.layouts[ty.index()] {
            return known;
        }
        let layout = self.new_layout(ty);
        *self.layouts[ty.index()].insert(layout)
    }

    fn new_layout(&mut self, ty: Type) -> Layout {
        let types = &self.module.types;
        match types.kind(ty) {
            TypeKind::Struct => self.declare_struct(ty),
            TypeKind::Array { element, length, .. } => {
                if !std::mem::replace(&mut self.has_array_template, true) {
                    self.declare_array_template();
                }
                let element = self.layout(element);
                let size = element.size.saturating_mul(length.fixed().unwrap_or(1).into());
                Layout { size, align: element.align, is_padded: false }
            }
            TypeKind::Scalar(_)
            | TypeKind::Vector { .. }
            | TypeKind::PackedVec3(_)
            | TypeKind::Matrix { .. }
            | TypeKind::Atomic(_)
            | TypeKind::AtomicVec2u
            // These are never members, elements or workgroup variables.
            | TypeKind::Void
            | TypeKind::Pointer { .. }
            | TypeKind::Sampler { .. }
            | TypeKind::Texture(_)
            | TypeKind::Buffer(_)
            | TypeKind::BindingArray { .. }
            | TypeKind::RayQuery { .. }
            | TypeKind::AccelerationStructure { .. } => {
                // A `bool` takes one byte in Metal, and four in WGSL.
                let divisor = if ty.scalar() == Some(Scalar::Bool) { 4 } else { 1 };
                let size = u64::from(types.natural_stride(ty) / divisor);
                Layout { size, align: u64::from(types.align(ty) / divisor), is_padded: false }
            }
        }
    }

    fn declare_array_template(&mut self) {
        let mut spaces = self.module.globals().map(|global| self.space(global));
        let has_payload = spaces.any(|space| space == Some(AddressSpace::TaskPayload));
        let more = if has_payload { IN_PAYLOAD } else { "" };
        self.declaration(|this| _ = this.w.push(ARRAY_TEMPLATE).push(more).push("};"));
    }

    fn declare_struct(&mut self, ty: Type) -> Layout {
        let types = &self.module.types;
        for member in types.members(ty) {
            self.layout(member.ty);
        }
        self.w.bind_struct(ty);
        // A struct that still has these is never in the host's memory, so its layout is free.
        // It must be, as Metal's sizes of them may not fit WGSL's offsets.
        let is_exact = !types.contains(ty, Contents::VEC3 | Contents::BOOL);
        let mut whole = Layout { size: 0, align: 1, is_padded: false };
        self.declaration(|this| {
            let scope = this.w.push("struct ").struct_name(ty).open();
            for (index, member) in (0..).zip(types.members(ty)) {
                let part = this.layout(member.ty);
                this.skip_to(&mut whole, part.align, is_exact.then_some(member.offset));
                whole.size += part.size;
                whole.align = whole.align.max(part.align);
                this.w.line();
                this.write_type(member.ty);
                this.w.push(" ").member_name(ty, index).push(";");
            }
            let align = whole.align;
            this.skip_to(&mut whole, align, is_exact.then(|| types.size(ty)));
            this.w.close(scope).push(";");
        });
        whole
    }

    /// Moves the end of a struct to a multiple of `align`. If that is still short of `offset`, it
    /// writes a padding member that reaches there.
    fn skip_to(&mut self, whole: &mut Layout, align: u64, offset: Option<u32>) {
        let aligned = whole.size.next_multiple_of(align);
        let Some(offset) = offset.filter(|&offset| aligned < offset.into()) else {
            whole.size = aligned;
            return;
        };
        let start = whole.size as u32;
        self.w.line().push("char wgsl_padding_").number(start);
        self.w.push("[").number(offset - start).push("];");
        (whole.size, whole.is_padded) = (offset.into(), true);
    }
}
