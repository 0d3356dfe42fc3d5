//! Storage buffers, which are addressed in bytes, and atomics.

use chiaro_c_like::{Dialect, Expressions, Precedence, Word};
use chiaro_ir::{Builtin, Op, Scalar, Type, Value};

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
    /// Writes `buffer.`.
    fn buffer_of(&mut self, pointer: Value) {
        self.expression(self.module.root(pointer), Precedence::Postfix);
        self.w.push(".");
    }

    fn address(&mut self, pointer: Value) {
        match self.address_terms(pointer) {
            (0, true) => {}
            (offset, true) => _ = self.w.push(" + ").number(offset).push("u"),
            (offset, false) => _ = self.w.number(offset).push("u"),
        }
    }

    /// Writes the run-time terms of an address. Returns the constant rest, and whether there were any.
    fn address_terms(&mut self, pointer: Value) -> (u32, bool) {
        let module = self.module;
        match module.op(pointer) {
            Op::Member { base, index } => {
                let (offset, has_terms) = self.address_terms(base);
                let part = module.types.part_offset(module.type_of(base).pointee(), index);
                (offset + part.unwrap_or(0), has_terms)
            }
            Op::Index { base, index } => {
                let (offset, has_terms) = self.address_terms(base);
                let stride = module.types.stride(module.type_of(base).pointee()).unwrap_or(0);
                if has_terms {
                    self.w.push(" + ");
                }
                self.expression(index, Precedence::Product);
                self.w.push(" * ").number(stride).push("u");
                (offset, true)
            }
            _ => (0, false),
        }
    }

    /// Writes a method's name, such as `Load3(`, and the address.
    fn access(&mut self, method: &Word, pointer: Value) {
        let ty = self.module.type_of(pointer).pointee();
        self.buffer_of(pointer);
        self.w.word(method);
        match ty.width() {
            0 => self.w.lacks(self.module.span(pointer), "this whole value in a storage buffer"),
            _ if ty.scalar() == Some(Scalar::F16) => self.template("<$T>", ty, &[]),
            1 => {}
            width => _ = self.w.number(width),
        }
        self.w.push("(");
        self.address(pointer);
    }

    #[inline(never)]
    pub(super) fn buffer_load(&mut self, pointer: Value) {
        let scalar = self.module.type_of(pointer).pointee().scalar();
        match scalar {
            Some(Scalar::F32) => self.w.push("asfloat"),
            Some(Scalar::I32) => self.w.push("asint"),
            _ => &mut self.w,
        };
        self.bracketed(matches!(scalar, Some(Scalar::F32 | Scalar::I32)), |this| {
            this.access(&const { Word::new("Load") }, pointer);
            this.w.push(")");
        });
    }

    pub(super) fn buffer_store(&mut self, pointer: Value, value: Value) {
        self.access(&const { Word::new("Store") }, pointer);
        let template = match self.module.type_of(value).scalar() {
            Some(Scalar::F32) => ", asuint($0))",
            Some(Scalar::I32) => ", $U($0))",
            _ => ", $0)",
        };
        self.template(template, Type::VOID, &[value]);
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

    /// Every `Interlocked` function gives the old value through its last parameter.
    pub(super) fn atomic(&mut self, inst: Value, function: Builtin, args: &[Value]) {
        use Builtin::*;
        let (name, rest) = match function {
            AtomicLoad => ("Or", ", $S(0)"),
            AtomicAdd => ("Add", ", $0"),
            AtomicSub => ("Add", ", $S(0u - uint($0))"),
            AtomicMax => ("Max", ", $S($0)"),
            AtomicMin => ("Min", ", $S($0)"),
            AtomicAnd => ("And", ", $0"),
            AtomicOr => ("Or", ", $0"),
            AtomicXor => ("Xor", ", $0"),
            AtomicCompareExchangeWeak => ("CompareExchange", ", $0, $1"),
            _ => ("Exchange", ", $0"),
        };
        let (pointer, operands) = (args[0], &args[1..]);
        let ty = self.module.type_of(operands.first().copied().unwrap_or(inst));
        // A buffer's words are unsigned, but for the two functions where the sign matters.
        let is_word = self.is_storage(pointer) && !matches!(function, AtomicMax | AtomicMin);
        let scope = self.w.open_bare();
        self.w.line();
        self.template("$T wgsl_old;", if is_word { Type::U32 } else { ty }, &[]);
        self.w.line();
        if self.is_storage(pointer) {
            self.buffer_of(pointer);
            self.w.push("Interlocked").push(name).push("(");
            self.address(pointer);
        } else {
            self.w.push("Interlocked").push(name).push("(");
            self.argument(pointer);
        }
        self.template(rest, ty, operands);
        self.w.push(", wgsl_old);");
        match function {
            AtomicStore => {}
            AtomicCompareExchangeWeak => {
                let result = self.module.type_of(inst);
                self.w.line().name(inst).push(".").member_name(result, 0);
                self.template(" = $T(wgsl_old);", ty, &[]);
                self.w.line().name(inst).push(".").member_name(result, 1);
                self.template(" = $T(wgsl_old) == #0;", ty, operands);
            }
            _ => {
                self.w.line();
                self.template("$0 = $T(wgsl_old);", ty, &[inst]);
            }
        }
        self.w.close(scope);
    }
}
