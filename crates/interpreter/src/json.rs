//! Buffers as JSON, typed by the shader.
//!
//! | Type | JSON |
//! |---|---|
//! | An integer, or an atomic of one | A whole number, read and written exactly. One of 64 bits may be given as a string |
//! | A float | A number, or `"Infinity"`, `"-Infinity"` or `"NaN"`. Any other NaN has its bits, as in `"NaN:0xffc00000"` |
//! | A vector or an array | A list |
//! | A matrix | A list of columns |
//! | A struct | An object with every member |
//! | A `buffer` | A list of `u32` words, or of `u16` if its size is fixed and needs that |
//!
//! What [`from_bytes`] writes, [`to_bytes`] reads back bit for bit, with zeros for padding.
//!
//! ```
//! use chiaro_interpreter::json;
//!
//! let source = "struct Light { color: vec3f, id: u32 }
//!     @group(0) @binding(0) var<storage> lights: array<Light>;";
//! let module = chiaro_wgsl_reader::parse(source).unwrap().module;
//! let lights = module.globals().next().unwrap();
//! let bytes = json::to_bytes(&module, lights, r#"[{"color": [1, 0.5, 0], "id": 7}]"#)?;
//! assert_eq!(bytes[12..], [7, 0, 0, 0]);
//! assert!(json::from_bytes(&module, lights, &bytes)?.contains(r#""color": [1.0, 0.5, 0.0]"#));
//!
//! let error = json::to_bytes(&module, lights, r#"[{"color": [1, 0.5], "id": 7}]"#).unwrap_err();
//! assert_eq!(error.message(), "`lights[0].color` needs 3 components, but has 2");
//! # Ok::<(), chiaro_ir::Diagnostic>(())
//! ```

mod numbers;
mod read;
mod write;

use chiaro_ir::{Diagnostic, Length, Member, Scalar, Type, TypeKind, Types};

pub use self::read::to_bytes;
pub use self::write::from_bytes;
use crate::error::Result;

/// What a type is in JSON.
#[derive(Clone, Copy)]
enum Form<'t> {
    Scalar(Scalar),
    List(Sequence),
    Object(&'t [Member]),
}

#[derive(Clone, Copy)]
struct Sequence {
    element: Type,
    /// It is `None` for as many as the buffer holds.
    length: Option<usize>,
    stride: usize,
    /// What one of them is called.
    noun: &'static str,
}

impl<'t> Form<'t> {
    fn of(types: &'t Types, ty: Type) -> Result<Self> {
        let list = |noun, element, length: Option<u32>, stride: u32| {
            let (length, stride) = (length.map(|it| it as usize), stride.max(1) as usize);
            Self::List(Sequence { element, length, stride, noun })
        };
        Ok(match types.kind(ty) {
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => Self::Scalar(scalar),
            TypeKind::Vector { scalar, .. } | TypeKind::PackedVec3(scalar) => {
                list("component", Type::of(scalar), types.part_count(ty), scalar.size())
            }
            TypeKind::AtomicVec2u => list("component", Type::U32, Some(2), 4),
            TypeKind::Matrix { scalar, columns, rows } => {
                let column = Type::vector(scalar, rows);
                list("column", column, Some(columns), types.natural_stride(column))
            }
            TypeKind::Array {
                element,
                length: length @ (Length::Fixed(_) | Length::Runtime),
                stride,
            } => list("element", element, length.fixed(), stride),
            TypeKind::Buffer(Length::Fixed(bytes)) if bytes % 4 != 0 => {
                list("word", Type::of(Scalar::U16), Some(bytes / 2), 2)
            }
            TypeKind::Buffer(length @ (Length::Fixed(_) | Length::Runtime)) => {
                list("word", Type::U32, length.fixed().map(|bytes| bytes / 4), 4)
            }
            TypeKind::Struct => Self::Object(types.members(ty)),
            TypeKind::Array { length: Length::Override(_), .. }
            | TypeKind::Buffer(Length::Override(_))
            | TypeKind::BindingArray { .. }
            | TypeKind::Void
            | TypeKind::Pointer { .. }
            | TypeKind::Sampler { .. }
            | TypeKind::RayQuery { .. }
            | TypeKind::AccelerationStructure { .. }
            | TypeKind::Texture(_) => {
                return Err(Diagnostic::error("only the contents of a buffer can be JSON"));
            }
        })
    }
}
