//! SPIR-V's types, and the types that their values have in the IR.

use chiaro_ir::{Length, MAX_VALUE_SIZE, Name, Scalar, Span, StructBuilder, Type};
use rspirv::spirv::{Op, StorageClass};

use super::textures::Image;
use crate::binary::{Id, Outline, split};
use crate::reader::Reader;
use crate::refusal::{Result, decode, invalid, require, unsupported};
use crate::values::{Entity, plain_name};

/// What a type of SPIR-V is.
#[derive(Clone, Copy)]
pub(crate) enum Kind<'b> {
    /// Void, or a scalar, vector or matrix.
    Simple(Type),
    /// It has no length if its binding decides that.
    Array {
        element: Id,
        length: Option<Id>,
    },
    Struct(&'b [Id]),
    Pointer {
        class: StorageClass,
        pointee: Id,
    },
    Image(Image),
    Sampler,
    /// An image together with its sampler.
    Combined(Image),
    AccelerationStructure,
    RayQuery,
}

impl<'b> Outline<'b> {
    pub(crate) fn kind(&self, id: Id) -> Result<Kind<'b>> {
        let inst = self.definition(id)?;
        let (_, operands) = split::<1>(inst.operands)?;
        let simple = |ty: Type| {
            require(ty != Type::VOID, "a vector or matrix has a shape that does not exist")?;
            Ok(Kind::Simple(ty))
        };
        match (inst.op, operands) {
            (Op::TypeVoid, _) => Ok(Kind::Simple(Type::VOID)),
            (Op::TypeBool, _) => simple(Type::BOOL),
            (Op::TypeInt, &[bits, is_signed]) => simple(Type::of(integer(bits, is_signed != 0)?)),
            (Op::TypeFloat, [16]) => simple(Type::F16),
            (Op::TypeFloat, [32]) => simple(Type::F32),
            (Op::TypeFloat, [64]) => simple(Type::of(Scalar::F64)),
            (Op::TypeVector, &[component, width]) => match self.kind(component)? {
                Kind::Simple(ty) if ty.is_scalar() && width > 1 => simple(ty.with_width(width)),
                _ => simple(Type::VOID),
            },
            (Op::TypeMatrix, &[column, columns]) => match self.kind(column)? {
                Kind::Simple(ty) if let Some(scalar) = ty.scalar() => {
                    simple(Type::matrix(scalar, columns, ty.width()))
                }
                _ => simple(Type::VOID),
            },
            (Op::TypeArray, &[element, length]) => {
                Ok(Kind::Array { element, length: Some(length) })
            }
            (Op::TypeRuntimeArray, &[element]) => Ok(Kind::Array { element, length: None }),
            (Op::TypeStruct, members) => Ok(Kind::Struct(members)),
            (Op::TypePointer, &[class, pointee]) => {
                let class = decode(StorageClass::from_u32, class, "storage class")?;
                Ok(Kind::Pointer { class, pointee })
            }
            (Op::TypeImage, _) => Image::new(self, operands).map(Kind::Image),
            (Op::TypeSampler, _) => Ok(Kind::Sampler),
            (Op::TypeSampledImage, &[image]) if let Kind::Image(image) = self.kind(image)? => {
                Ok(Kind::Combined(image))
            }
            (Op::TypeAccelerationStructureKHR, _) => Ok(Kind::AccelerationStructure),
            (Op::TypeRayQueryKHR, _) => Ok(Kind::RayQuery),
            _ => Err(invalid(format_args!("the id {id} is no well-formed type"))),
        }
    }

    /// Whether a type is that of a texture, a sampler, both, or an acceleration structure.
    pub(crate) fn is_handle(&self, ty: Id) -> bool {
        use Op::*;
        self.definition(ty).is_ok_and(|inst| {
            matches!(
                inst.op,
                TypeImage | TypeSampler | TypeSampledImage | TypeAccelerationStructureKHR
            )
        })
    }

    /// The type that a pointer points to.
    pub(crate) fn pointee_of(&self, pointer: Id) -> Result<Id> {
        match self.kind(self.type_of(pointer)?)? {
            Kind::Pointer { pointee, .. } => Ok(pointee),
            _ => Err(invalid(format_args!("the id {pointer} is no pointer"))),
        }
    }

    /// The bits of an id, if it is a plain constant that fits one word.
    pub(crate) fn as_literal(&self, id: Id) -> Option<u32> {
        let inst = self.definition(id).ok()?;
        match (inst.op, inst.operands) {
            (Op::Constant, &[_, _, word] | &[_, _, word, 0]) => Some(word),
            (Op::ConstantNull, _) => Some(0),
            _ => None,
        }
    }

    /// As [`as_literal`](Self::as_literal), for an operand that must be one.
    pub(crate) fn literal(&self, id: Id) -> Result<u32> {
        self.as_literal(id).ok_or_else(|| match self.definition(id).map(|inst| inst.op) {
            Ok(Op::SpecConstant | Op::SpecConstantOp) => {
                unsupported("a specialisation constant as this operand")
            }
            _ => invalid("an operand must be a constant"),
        })
    }
}

fn integer(bits: u32, is_signed: bool) -> Result<Scalar> {
    Ok(match (bits, is_signed) {
        (16, true) => Scalar::I16,
        (16, false) => Scalar::U16,
        (32, true) => Scalar::I32,
        (32, false) => Scalar::U32,
        (64, true) => Scalar::I64,
        (64, false) => Scalar::U64,
        _ => return Err(unsupported(format_args!("{bits}-bit integers"))),
    })
}

impl Reader<'_> {
    /// The type that values of a SPIR-V type have. It has the layout of the decorations if the IR can
    /// say that as it is, so that loads and stores need no conversion. Else it has WGSL's own.
    #[inline]
    pub(crate) fn value_type(&mut self, id: Id) -> Result<Type> {
        self.known_type(id).map_or_else(|| self.new_value_type(id), Ok)
    }

    #[inline(never)]
    fn new_value_type(&mut self, id: Id) -> Result<Type> {
        let ty = match self.outline.kind(id)? {
            Kind::Simple(ty) => ty,
            kind @ (Kind::Array { .. } | Kind::Struct(_)) => match self.plain_layout(id) {
                Some(ty) => ty,
                None => self.natural_type(id, kind)?,
            },
            Kind::Pointer { .. } => return Err(unsupported("variable pointers")),
            Kind::RayQuery => {
                return Err(unsupported("a ray query that is no variable of its own"));
            }
            _ => {
                return Err(unsupported(
                    "a texture or sampler in a struct, a variable or a result",
                ));
            }
        };
        if self.module.types.data_size(ty) > MAX_VALUE_SIZE {
            return Err(unsupported(format_args!("a value of over {} MiB", MAX_VALUE_SIZE >> 20)));
        }
        require(
            ty == Type::VOID || self.module.types.is_constructible(ty),
            "a value holds a runtime array",
        )?;
        self.set_global(id, Entity::Type(ty))?;
        Ok(ty)
    }

    /// As [`value_type`](Self::value_type), where void will not do.
    #[inline]
    pub(crate) fn data_type(&mut self, id: Id) -> Result<Type> {
        let ty = self.value_type(id)?;
        require(ty != Type::VOID, "a value or a part of one is void")?;
        Ok(ty)
    }

    fn natural_type(&mut self, id: Id, kind: Kind) -> Result<Type> {
        if let Kind::Array { element, length } = kind {
            let (element, length) = (self.data_type(element)?, self.length(length)?);
            return Ok(self.module.types.array(element, length));
        }
        let mut builder = self.start_struct(id);
        if let Kind::Struct(members) = kind {
            for (index, &member) in (0..).zip(members) {
                let (ty, name) = (self.data_type(member)?, self.member_name(id, index));
                builder.member(&self.module.types, name, ty);
            }
            if members.is_empty() {
                builder.member(&self.module.types, self.module.names.intern("empty"), Type::U32);
            }
        }
        Ok(builder.finish(&mut self.module.types))
    }

    pub(super) fn start_struct(&mut self, id: Id) -> StructBuilder {
        // DXC puts `type.` before the name of a buffer's struct.
        let name = self.outline.name(id);
        let name = name.as_deref().map(|name| plain_name(name.trim_start_matches("type.")));
        let name = name.as_deref().filter(|name| !name.is_empty()).unwrap_or("Struct");
        StructBuilder::new(self.module.names.intern(name), Span::NONE)
    }

    pub(crate) fn member_name(&mut self, id: Id, index: u32) -> Name {
        let name = self.outline.member_name(id, index);
        match name.as_deref().map(plain_name).filter(|name| !name.is_empty()) {
            Some(name) => self.module.names.intern(&name),
            None => self.module.names.intern(&format!("member_{index}")),
        }
    }

    /// The length of an array, which must be known by now.
    pub(super) fn length(&mut self, length: Option<Id>) -> Result<Length> {
        let Some(length) = length else { return Ok(Length::Runtime) };
        let count = match self.entity(length)? {
            Entity::Value(value) => self.module.as_u32(value).filter(|&count| count > 0),
            _ => None,
        };
        let count = count.ok_or_else(|| invalid("the length of an array is no positive constant"));
        count.map(Length::Fixed)
    }
}
