//! Types as WGSL spells them.

use std::fmt;

use crate::{AddressSpace, Length, Module, Texture, TextureClass, Type, TypeKind, Value};

impl Module {
    /// A type in WGSL's spelling, for messages.
    pub fn type_name(&self, ty: Type) -> String {
        let declared = |ty| {
            let name =
                self.types.as_struct(ty).map_or("", |declaration| &self.names[declaration.name]);
            // Of the predeclared structs, a shader can name only those of ray queries.
            name.strip_prefix("__").filter(|it| it.starts_with("Ray")).unwrap_or(name).to_owned()
        };
        let length = |value| self.name_str(value).unwrap_or("[override-expression]").to_owned();
        self.spell_type(ty, &declared, &length)
    }

    /// A type in WGSL's spelling, with the caller's names for structs and for override lengths.
    pub(crate) fn spell_type(
        &self,
        ty: Type,
        declared: &dyn Fn(Type) -> String,
        value: &dyn Fn(Value) -> String,
    ) -> String {
        let length = |length| match length {
            Length::Fixed(count) => Some(count.to_string()),
            Length::Override(count) => Some(value(count)),
            Length::Runtime => None,
        };
        match self.types.kind(ty) {
            TypeKind::Void => "void".into(),
            TypeKind::Scalar(scalar) => scalar.name().into(),
            TypeKind::Vector { scalar, width } => format!("vec{width}<{scalar}>"),
            TypeKind::PackedVec3(scalar) => format!("packed_vec3<{scalar}>"),
            TypeKind::Matrix { scalar, columns, rows } => format!("mat{columns}x{rows}<{scalar}>"),
            TypeKind::Atomic(scalar) => format!("atomic<{scalar}>"),
            TypeKind::Array { element, length: count, stride } => {
                let explicit = (stride != self.types.natural_stride(element))
                    .then(|| format!("stride {stride}"));
                let parts =
                    [Some(self.spell_type(element, declared, value)), length(count), explicit];
                format!("array<{}>", parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
            }
            TypeKind::AtomicVec2u => "atomic<vec2<u32>>".into(),
            TypeKind::BindingArray { element, length: count } => {
                let element = self.spell_type(element, declared, value);
                let count = length(count).map(|count| format!(", {count}")).unwrap_or_default();
                format!("binding_array<{element}{count}>")
            }
            TypeKind::RayQuery { vertex_return } => tagged("ray_query", vertex_return),
            TypeKind::AccelerationStructure { vertex_return } => {
                tagged("acceleration_structure", vertex_return)
            }
            TypeKind::Struct => declared(ty),
            TypeKind::Pointer { space, pointee, access } => {
                let pointee = self.spell_type(pointee, declared, value);
                if space == AddressSpace::Storage || access != space.default_access() {
                    format!("ptr<{space}, {pointee}, {access}>")
                } else {
                    format!("ptr<{space}, {pointee}>")
                }
            }
            TypeKind::Sampler { comparison } => {
                if comparison { "sampler_comparison" } else { "sampler" }.into()
            }
            TypeKind::Texture(texture) => texture.to_string(),
            TypeKind::Buffer(bytes) => {
                length(bytes).map_or("buffer".into(), |bytes| format!("buffer<{bytes}>"))
            }
        }
    }
}

fn tagged(name: &str, vertex_return: bool) -> String {
    if vertex_return { format!("{name}<vertex_return>") } else { name.into() }
}

impl fmt::Display for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dimension = self.dimension;
        match self.class {
            TextureClass::Sampled(scalar) => write!(f, "texture_{dimension}<{scalar}>"),
            TextureClass::Multisampled(scalar) => {
                write!(f, "texture_multisampled_{dimension}<{scalar}>")
            }
            TextureClass::Depth => write!(f, "texture_depth_{dimension}"),
            TextureClass::DepthMultisampled => write!(f, "texture_depth_multisampled_{dimension}"),
            TextureClass::Storage { format, access } => {
                write!(f, "texture_storage_{dimension}<{format}, {access}>")
            }
            TextureClass::External => f.write_str("texture_external"),
        }
    }
}
