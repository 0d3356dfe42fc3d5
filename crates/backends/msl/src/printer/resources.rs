//! Binding arrays, and buffers that are `@coherent` or `@volatile`.
//!
//! A binding array is an argument buffer: one slot, whatever its length, that holds a handle or a
//! pointer for each element.

use chiaro_c_like::{Expressions, Precedence, Templates};
use chiaro_ir::{AddressSpace, Global, GlobalData, Module, Op, Type, TypeKind, Value};

use super::Printer;
use crate::Version;

/// An argument buffer must hold structs.
const ARGUMENT_BUFFER: &str = "\
template <typename T>
struct wgsl_resource {
    T resource;
};

template <typename T>
T wgsl_element(const device wgsl_resource<T>* all, uint i) {
    return all[i].resource;
}";

pub(super) const COHERENT: &str = "coherent(device) ";

/// Whether the module has any of these.
pub(super) fn are_special(module: &Module) -> bool {
    module.globals().any(|it| module[it].coherent || module[it].volatile || is_array(module, it))
}

pub(super) fn is_array(module: &Module, global: Global) -> bool {
    module.types.binding_array_length(module.global_type(global)).is_some()
}

impl Printer<'_> {
    /// Writes the type through which a function has a variable of the module. That of a buffer or
    /// other memory ends in `sigil`.
    pub(super) fn global_type(&mut self, global: Global, sigil: &str) {
        let (module, ty) = (self.module, self.module.global_type(global));
        if !self.has_special_resources {
            return self.indirect_type(ty, sigil);
        }
        let (span, is_array) = (module.span(module[global].value), is_array(module, global));
        if is_array {
            self.require(Version::new(3, 0), "Argument buffers tier 2", span, "binding_array");
            let key = (ARGUMENT_BUFFER, Type::VOID, Type::VOID);
            self.declaration_once(key, |this| _ = this.w.push(ARGUMENT_BUFFER));
            self.w.push("const device wgsl_resource<");
        }
        if module[global].coherent {
            let feature = "Memory coherence for textures and buffers in shaders";
            self.require(Version::new(3, 2), feature, span, "@coherent");
            self.w.push(COHERENT);
        }
        self.indirect_type(module.types.resource(ty), if is_array { "*" } else { sigil });
        self.w.push(if is_array { ">*" } else { "" });
    }

    /// Writes an element of `base` if plain brackets will not do, and says whether it did.
    #[cold]
    pub(super) fn special_part(&mut self, base: Value, index: impl FnOnce(&mut Self)) -> bool {
        let ty = self.module.type_of(base);
        let kind = self.module.types.kind(ty.pointee());
        if let TypeKind::BindingArray { .. } = kind {
            self.w.push(if ty.is_pointer() { "(*" } else { "" });
            self.template("wgsl_element($0, ", ty, &[base]);
            index(self);
            self.w.push(if ty.is_pointer() { "))" } else { ")" });
        } else if let TypeKind::Array { .. } = kind
            && self.is_coherent(base)
        {
            // The array's own `operator[]` would drop the qualifier.
            self.template("#0.elements[", ty, &[base]);
            index(self);
            self.w.push("]");
        } else {
            return false;
        }
        true
    }

    /// The storage buffer that a pointer leads into, if it is known.
    fn buffer_of(&self, pointer: Value) -> Option<&GlobalData> {
        let module = self.module;
        module.type_of(pointer).space().filter(|&space| space == AddressSpace::Storage)?;
        Some(&module[module.as_global(module.root(pointer))?])
    }

    pub(super) fn is_coherent(&self, pointer: Value) -> bool {
        self.buffer_of(pointer).is_some_and(|buffer| buffer.coherent)
    }

    /// Whether this is a scalar or a whole vector in a `@volatile` buffer.
    #[cold]
    pub(super) fn is_volatile_number(&self, pointer: Value) -> bool {
        let module = self.module;
        let is_number = |value| {
            let ty = module.type_of(value).pointee();
            ty.width() > 0 || matches!(module.types.kind(ty), TypeKind::PackedVec3(_))
        };
        let is_component = matches!(module.op(pointer), Op::Member { base, .. } | Op::Index { base, .. } if is_number(base));
        self.buffer_of(pointer).is_some_and(|buffer| buffer.volatile)
            && is_number(pointer)
            && !is_component
    }

    /// A struct or matrix that is `volatile` has no methods, so only each access is made so.
    #[cold]
    pub(super) fn volatile_number(&mut self, pointer: Value) {
        self.w.push("static_cast<volatile ");
        self.w.push(if self.is_coherent(pointer) { COHERENT } else { "" });
        self.indirect_type(self.module.type_of(pointer), "&>(");
        self.expression(pointer, Precedence::Argument);
        self.w.push(")");
    }
}
