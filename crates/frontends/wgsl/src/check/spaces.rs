//! The rules of each address space (WGSL § Address Spaces).

use chiaro_ir::AddressSpace::{self, *};
use chiaro_ir::{Access, Contents, Span, Type};

use super::Checker;
use super::predeclared::Predeclared;
use crate::ast::Expr;
use crate::report::Outcome;

/// Whether WGSL has this address space. The IR has more, for other languages.
pub(super) fn is_in_wgsl(space: AddressSpace) -> bool {
    match space {
        Function | Private | Workgroup | Uniform | Storage | Immediate | PixelLocal
        | TaskPayload => true,
        Input | Output => false,
    }
}

/// Whether a variable in this space needs `@group` and `@binding`.
pub(super) fn is_bound(space: AddressSpace) -> bool {
    match space {
        Uniform | Storage => true,
        Function | Private | Workgroup | Immediate | PixelLocal | TaskPayload | Input | Output => {
            false
        }
    }
}

/// Whether an entry point may use at most one variable in this space.
pub(super) fn holds_one_variable(space: AddressSpace) -> bool {
    match space {
        Immediate | PixelLocal => true,
        Function | Private | Workgroup | Uniform | Storage | TaskPayload | Input | Output => false,
    }
}

/// Whether a parameter may be a pointer into this space.
pub(super) fn may_be_passed(space: AddressSpace) -> bool {
    match space {
        Function | Private | Workgroup | Uniform | Storage | Immediate | TaskPayload | Input
        | Output => true,
        PixelLocal => false,
    }
}

impl Checker<'_> {
    /// Reads the address space and the optional access mode of a `var` or `ptr`.
    pub(super) fn space_and_access(
        &mut self,
        space: &Expr,
        access: Option<&Expr>,
    ) -> Outcome<(AddressSpace, Access)> {
        let space = self.enumerant(space, "an address space", |name| {
            if let Predeclared::Space(space) = name { Some(space) } else { None }
        })?;
        let Some(expr) = access else { return Ok((space, space.default_access())) };
        match self.access_mode(expr)? {
            _ if space != Storage => {
                Err(self.error(expr.span, "only `storage` takes an access mode"))
            }
            Access::Write | Access::Atomic => {
                Err(self.error(expr.span, "`storage` is `read` or `read_write`"))
            }
            access @ (Access::Read | Access::ReadWrite) => Ok((space, access)),
        }
    }

    /// Makes a pointer type, if the address space can hold a `ty`.
    pub(super) fn pointer(
        &mut self,
        ty: Type,
        space: AddressSpace,
        access: Access,
        span: Span,
    ) -> Outcome<Type> {
        let contains = |contents| self.module.types.contains(ty, contents);
        let objection = match space {
            Function => {
                self.constructible(ty, span, "keep _ in `function` memory").map(|()| None)?
            }
            Private => self.constructible(ty, span, "keep _ in `private` memory").map(|()| None)?,
            Workgroup | TaskPayload | PixelLocal | Uniform | Storage | Immediate | Input
            | Output
                if ty.is_pointer() || contains(Contents::HANDLE | Contents::RAY_QUERY) =>
            {
                Some("it is no data")
            }
            _ if contains(Contents::BINDING_ARRAY) => Some(
                "a binding array is a `uniform` or `storage` variable, and no pointer leads to one",
            ),
            Workgroup | TaskPayload
                if contains(Contents::FLOAT_ATOMIC | Contents::ATOMIC_VEC2U) =>
            {
                Some("such an atomic belongs in `storage` memory")
            }
            TaskPayload if contains(Contents::BUFFER) => Some("a payload holds no buffer"),
            PixelLocal if !self.is_struct_of_words(ty) => {
                Some("it must be a struct of `i32`, `u32` and `f32` members")
            }
            Uniform | Storage | Immediate if contains(Contents::BOOL) => {
                Some("`bool` has no layout that the host could share")
            }
            Uniform | Storage | Immediate | TaskPayload if contains(Contents::OVERRIDE_SIZE) => {
                Some("only `workgroup` memory may be sized by an override")
            }
            Uniform | Immediate if contains(Contents::ATOMIC) => {
                Some("atomics belong in `storage` or `workgroup` memory")
            }
            Storage if contains(Contents::ATOMIC) && !access.can_write() => {
                Some("atomics need `read_write`")
            }
            Immediate if contains(Contents::ARRAY | Contents::BUFFER) => {
                Some("immediate data holds no arrays or buffers")
            }
            Workgroup | TaskPayload | PixelLocal | Uniform | Storage | Immediate | Input
            | Output => None,
        };
        if let Some(reason) = objection {
            let message = format!("cannot keep {} in `{space}` memory: {reason}", self.show(ty));
            return Err(self.error(span, message));
        }
        Ok(ty.pointer(space, access))
    }

    fn is_struct_of_words(&self, ty: Type) -> bool {
        let types = &self.module.types;
        let is_word = |ty| matches!(ty, Type::I32 | Type::U32 | Type::F32);
        types.as_struct(ty).is_some() && types.members(ty).iter().all(|member| is_word(member.ty))
    }
}
