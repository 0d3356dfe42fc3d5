//! Storage buffers, which are addressed in bytes.

use chiaro_c_like::{Expressions, Precedence, Templates};
use chiaro_ir::{Op, Scalar, Type, Value};

use super::Printer;

const SIZE: &str = "uint wgsl_size(ByteAddressBuffer source) {
    uint size;
    source.GetDimensions(size);
    return size;
}";
const WRITABLE_SIZE: &str = "uint wgsl_size(RWByteAddressBuffer source) {
    uint size;
    source.GetDimensions(size);
    return size;
}";

impl Printer<'_> {
    /// Writes the name of the buffer that a pointer leads into, and a dot.
    pub(super) fn buffer_of(&mut self, pointer: Value) {
        self.expression(self.module.root(pointer), Precedence::Postfix);
        self.w.push(".");
    }

    /// Writes the offset of a pointer from the start of its buffer.
    pub(super) fn address(&mut self, pointer: Value) {
        match self.address_terms(pointer) {
            (0, true) => {}
            (offset, true) => _ = self.w.push(" + ").number(offset).push("u"),
            (offset, false) => _ = self.w.number(offset).push("u"),
        }
    }

    /// Writes the terms of an address that are known only at run time. Returns the sum of the
    /// constant terms, and whether it wrote any.
    fn address_terms(&mut self, pointer: Value) -> (u32, bool) {
        let module = self.module;
        if let Op::Member { base, index } = module.op(pointer) {
            let (offset, has_terms) = self.address_terms(base);
            let part = module.types.part_offset(module.type_of(base).pointee(), index);
            return (offset + part.unwrap_or(0), has_terms);
        }
        let Op::Index { base, index } = module.op(pointer) else { return (0, false) };
        let (offset, has_terms) = self.address_terms(base);
        let stride = module.types.stride(module.type_of(base).pointee()).unwrap_or(0);
        if has_terms {
            self.w.push(" + ");
        }
        self.expression(index, Precedence::Product);
        self.w.push(" * ").number(stride).push("u");
        (offset, true)
    }

    /// Writes the start of a call such as `buffer.Load3(address`.
    fn access(&mut self, method: &str, pointer: Value) {
        let ty = self.module.type_of(pointer).pointee();
        self.buffer_of(pointer);
        self.w.push(method);
        if ty.width() == 0 {
            self.w.lacks(self.module.span(pointer), "this whole value in a storage buffer");
        } else if ty.scalar().is_some_and(|scalar| scalar.size() != 4) {
            // Only the templated methods take anything other than words.
            self.template("<$T>", ty, &[]);
        } else if ty.is_vector() {
            self.w.number(ty.width());
        }
        self.w.push("(");
        self.address(pointer);
    }

    #[inline(never)]
    pub(super) fn buffer_load(&mut self, pointer: Value) {
        let (from_words, _) = casts(self.module.type_of(pointer).pointee());
        self.w.push(from_words);
        self.bracketed(!from_words.is_empty(), |this| {
            this.access("Load", pointer);
            this.w.push(")");
        });
    }

    pub(super) fn buffer_store(&mut self, pointer: Value, value: Value) {
        let (_, to_words) = casts(self.module.type_of(value));
        self.access("Store", pointer);
        self.w.push(", ");
        self.template(to_words, Type::VOID, &[value]);
        self.w.push(")");
    }

    pub(super) fn array_length(&mut self, pointer: Value) {
        let (module, ty) = (self.module, self.module.type_of(pointer));
        let offset =
            if module.as_global(pointer).is_some() { 0 } else { self.address_terms(pointer).0 };
        let size = if ty.access().can_write() { WRITABLE_SIZE } else { SIZE };
        self.w.push("(");
        self.bracketed(offset > 0, |this| {
            this.call_helper(size, Type::U32, &[module.root(pointer)]);
            if offset > 0 {
                this.w.push(" - ").number(offset).push("u");
            }
        });
        self.w.push(" / ").number(module.types.stride(ty.pointee()).unwrap_or(1)).push("u)");
    }
}

/// The function that makes a value of this type from what `Load` gives, and the template that
/// turns one into what `Store` takes.
fn casts(ty: Type) -> (&'static str, &'static str) {
    use Scalar::*;
    match ty.scalar() {
        Some(F32) => ("asfloat", "asuint($0)"),
        Some(I32) => ("asint", "$U($0)"),
        Some(U32 | F16 | Bool | AbstractInt | AbstractFloat | I16 | U16 | I64 | U64 | F64)
        | None => ("", "$0"),
    }
}
