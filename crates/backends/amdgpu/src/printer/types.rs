//! Types.

use chiaro_ir::{AddressSpace, Scalar, Type, TypeKind};

use super::Printer;
use super::code::{identifier, vector};

pub(super) const PRIVATE_POINTER: &str = "ptr addrspace(5)";
pub(super) const WORKGROUP_POINTER: &str = "ptr addrspace(3)";

/// A new type here also needs its spelling in `code::mangled`. Inputs and outputs, and immediate
/// data that is inline, count on a scalar to fit one dword.
fn scalar_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::F32 => "float",
        Scalar::F16 => "half",
        Scalar::Bool | Scalar::I32 | Scalar::U32 => "i32",
        // No valid module has an abstract type, and `lower` refuses the others.
        Scalar::AbstractInt
        | Scalar::AbstractFloat
        | Scalar::I16
        | Scalar::U16
        | Scalar::I64
        | Scalar::U64
        | Scalar::F64 => "void",
    }
}

fn pointer_type(space: AddressSpace) -> &'static str {
    use AddressSpace::*;
    match space {
        // Such a pointer is an offset in bytes.
        Uniform | Storage | Immediate => "i32",
        Workgroup => WORKGROUP_POINTER,
        Function | Private | PixelLocal | TaskPayload | Input | Output => PRIVATE_POINTER,
    }
}

/// Picks the float, signed or unsigned form of an instruction. A `bool` is unsigned.
pub(super) fn by_scalar<T>(ty: Type, [float, signed, unsigned]: [T; 3]) -> T {
    match ty.scalar() {
        Some(
            Scalar::F32
            | Scalar::F16
            | Scalar::AbstractFloat
            | Scalar::I16
            | Scalar::U16
            | Scalar::I64
            | Scalar::U64
            | Scalar::F64,
        ) => float,
        Some(Scalar::I32 | Scalar::AbstractInt) => signed,
        Some(Scalar::U32 | Scalar::Bool) | None => unsigned,
    }
}

impl Printer<'_> {
    pub(super) fn ty(&mut self, ty: Type) -> String {
        match self.module.types.kind(ty) {
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => scalar_type(scalar).into(),
            TypeKind::Vector { scalar, width } => vector(scalar_type(scalar), width),
            TypeKind::PackedVec3(scalar) => vector(scalar_type(scalar), 3),
            TypeKind::Matrix { scalar, columns, rows } => {
                format!("[{columns} x {}]", vector(scalar_type(scalar), rows))
            }
            TypeKind::Array { element, length, .. } => {
                format!("[{} x {}]", length.fixed().unwrap_or(0), self.ty(element))
            }
            TypeKind::Struct => self.struct_type(ty),
            TypeKind::Pointer { space, .. } => pointer_type(space).into(),
            // The passes leave no value of the last three, as each is reached through its
            // descriptor.
            TypeKind::Void
            | TypeKind::Sampler { .. }
            | TypeKind::Texture(_)
            | TypeKind::Buffer(_)
            | TypeKind::AtomicVec2u
            | TypeKind::BindingArray { .. }
            | TypeKind::RayQuery { .. }
            | TypeKind::AccelerationStructure { .. } => "void".into(),
        }
    }

    fn struct_type(&mut self, ty: Type) -> String {
        let name = identifier('%', &format!("{}.{}", self.module.type_name(ty), ty.serial()));
        if !self.declarations.contains_key(&name) {
            let members: Vec<_> =
                self.module.types.members(ty).iter().map(|member| self.ty(member.ty)).collect();
            self.declarations
                .insert(name.clone(), format!("{name} = type {{ {} }}", members.join(", ")));
        }
        name
    }
}
