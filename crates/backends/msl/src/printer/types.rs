//! The names of types, and the constructors of arrays and structs.

use chiaro_c_like::{Expressions, Templates};
use chiaro_ir::{
    Access, AddressSpace, Dimension, Scalar, Span, Texture, TextureClass, Type, TypeKind, Value,
};

use super::Printer;
use crate::Version;

impl Printer<'_> {
    pub(super) fn write_type(&mut self, ty: Type) {
        match ty.scalar() {
            Some(scalar) => self.numeric_type(scalar, ty),
            None => self.other_type(ty),
        }
    }

    #[inline(never)]
    fn other_type(&mut self, ty: Type) {
        match self.module.types.kind(ty) {
            TypeKind::Void => _ = self.w.push("void"),
            TypeKind::Scalar(scalar)
            | TypeKind::Vector { scalar, .. }
            | TypeKind::Matrix { scalar, .. } => self.numeric_type(scalar, ty),
            TypeKind::PackedVec3(scalar) => {
                self.template("packed_$T", Type::vector(scalar, 3), &[])
            }
            TypeKind::Atomic(scalar) => self.atomic_type(scalar),
            TypeKind::Array { element, length, .. } => {
                self.layout(ty);
                self.w.push("wgsl_array<");
                self.write_type(element);
                self.w.push(", ").number(length.fixed().unwrap_or(1)).push(">");
            }
            TypeKind::Struct => {
                self.layout(ty);
                self.w.struct_name(ty);
            }
            TypeKind::Sampler { .. } => _ = self.w.push("sampler"),
            TypeKind::Texture(texture) => self.texture_type(texture),
            TypeKind::RayQuery { .. } => {
                self.ray_type(
                    "intersection_query<raytracing::instancing, raytracing::triangle_data>",
                );
            }
            TypeKind::AccelerationStructure { .. } => {
                self.ray_type("instance_acceleration_structure")
            }
            TypeKind::Pointer { .. }
            | TypeKind::Buffer(_)
            | TypeKind::AtomicVec2u
            | TypeKind::BindingArray { .. } => {
                self.w.lacks(Span::NONE, &self.module.type_name(ty));
            }
        }
    }

    /// Writes the type of a scalar, vector or matrix.
    fn numeric_type(&mut self, scalar: Scalar, ty: Type) {
        match scalar {
            Scalar::Bool => _ = self.w.push("bool"),
            Scalar::I32 => _ = self.w.push("int"),
            Scalar::U32 => _ = self.w.push("uint"),
            Scalar::F32 => _ = self.w.push("float"),
            Scalar::F16 => _ = self.w.push("half"),
            Scalar::I16 => _ = self.w.push("short"),
            Scalar::U16 => _ = self.w.push("ushort"),
            Scalar::I64 | Scalar::U64 => {
                self.long_integer(scalar);
                self.w.push(if scalar == Scalar::U64 { "ulong" } else { "long" });
            }
            Scalar::F64 | Scalar::AbstractInt | Scalar::AbstractFloat => {
                self.w.lacks(Span::NONE, scalar.name());
            }
        }
        self.w.shape(ty);
    }

    /// Notes that the text has a 64-bit integer. Metal 2.2 has them too, but not in buffers.
    pub(super) fn long_integer(&mut self, scalar: Scalar) {
        self.require(Version::new(2, 3), "64-bit integer math", Span::NONE, scalar.name());
    }

    /// Writes any type. A pointer is its address space and its pointee, followed by `sigil`.
    pub(super) fn indirect_type(&mut self, ty: Type, sigil: &str) {
        use AddressSpace::*;
        let Some(space) = ty.space() else { return self.write_type(ty) };
        self.w.push(match space {
            Storage if ty.access().can_write() => "device ",
            Storage => "const device ",
            Uniform | Immediate => "const constant ",
            Workgroup => "threadgroup ",
            TaskPayload => "object_data ",
            Function | Private | PixelLocal | Input | Output => "thread ",
        });
        self.write_type(ty.pointee());
        self.w.push(sigil);
    }

    fn texture_type(&mut self, texture: Texture) {
        if texture.scalar() == Scalar::U64 {
            self.require(Version::new(3, 1), "64-bit atomics", Span::NONE, "r64uint");
        }
        self.w.push(if texture.is_depth() { "depth" } else { "texture" });
        self.w.push(match texture.dimension {
            Dimension::D1 => "1d<",
            Dimension::D2 if texture.is_multisampled() => "2d_ms<",
            Dimension::D2 => "2d<",
            Dimension::D2Array => "2d_array<",
            Dimension::D3 => "3d<",
            Dimension::Cube => "cube<",
            Dimension::CubeArray => "cube_array<",
        });
        self.write_type(Type::of(texture.scalar()));
        self.w.push(match texture.class {
            TextureClass::Sampled(_) | TextureClass::Depth => ", access::sample>",
            TextureClass::Storage { access: Access::Write, .. } => ", access::write>",
            TextureClass::Storage { access: Access::ReadWrite | Access::Atomic, .. } => {
                ", access::read_write>"
            }
            TextureClass::Storage { access: Access::Read, .. }
            | TextureClass::Multisampled(_)
            | TextureClass::DepthMultisampled
            | TextureClass::External => ", access::read>",
        });
    }

    /// Writes an array or struct from its parts.
    pub(super) fn aggregate(
        &mut self,
        ty: Type,
        parts: impl Iterator<Item = Value>,
        write: fn(&mut Self, Value),
    ) {
        self.write_type(ty);
        let (is_padded, is_array) = (self.layout(ty).is_padded, !self.w.knows_struct(ty));
        self.w.push(if is_array { "{{" } else { "{" });
        self.separated((0..).zip(parts), |this, (index, part)| {
            if is_padded {
                this.w.push(".").member_name(ty, index).push(" = ");
            }
            write(this, part);
        });
        self.w.push(if is_array { "}}" } else { "}" });
    }
}
