//! Atomics: intrinsics for those in buffers, and LLVM's own instructions for workgroup memory.

use chiaro_ir::{AddressSpace, Builtin, Builtin::*, Type, Value};

use super::Printer;
use super::code::{Operand, int, mangled};
use super::types::by_scalar;

const RELAXED: &str = "syncscope(\"workgroup\") monotonic";

impl Printer<'_> {
    /// `operands` starts with the address of `pointer`. `None` for a function that is not known.
    pub(super) fn atomic(
        &mut self,
        function: Builtin,
        ty: Type,
        pointer: Value,
        operands: &[Operand],
    ) -> Option<Operand> {
        use AddressSpace::*;
        let old = match self.module.type_of(pointer).space()? {
            Storage => self.buffer_atomic(function, ty, pointer, operands)?,
            Workgroup => self.workgroup_atomic(function, ty, pointer, operands)?,
            Function | Private | Uniform | Immediate | PixelLocal | TaskPayload | Input
            | Output => return None,
        };
        let [_, expected, _] = operands else { return Some(old) };
        let (is_same, result) = (self.code.compare("icmp eq", &old, expected), self.ty(ty));
        let exchanged = self.code.widen_flag(&is_same);
        Some(self.code.aggregate(&result, &[old, exchanged]))
    }

    fn buffer_atomic(
        &mut self,
        function: Builtin,
        ty: Type,
        pointer: Value,
        operands: &[Operand],
    ) -> Option<Operand> {
        let held = self.ty(self.module.type_of(pointer).pointee());
        if function == AtomicLoad {
            return Some(self.load_buffer(pointer, &held, true));
        }
        if function == AtomicStore {
            return Some(self.store_buffer(pointer, &operands[1]));
        }
        let [operation, _] = operation(function, ty)?;
        let name = format!("amdgcn.raw.buffer.atomic.{operation}.{}", mangled(&held));
        // The new value comes first, then the one to compare with, then the place.
        let mut args: Vec<_> = operands[1..].iter().rev().cloned().collect();
        args.extend([self.descriptor(pointer, 4), operands[0].clone(), int(0), int(0)]);
        Some(self.code.call(&held, &name, &args))
    }

    fn workgroup_atomic(
        &mut self,
        function: Builtin,
        ty: Type,
        pointer: Value,
        operands: &[Operand],
    ) -> Option<Operand> {
        let atomic = self.module.type_of(pointer).pointee();
        let (held, align) = (self.ty(atomic), self.module.types.align(atomic));
        let code = &mut self.code;
        Some(match (function, operands) {
            (AtomicLoad, [address]) => code.emit(
                &held,
                format_args!("load atomic {held}, {address} {RELAXED}, align {align}"),
            ),
            (AtomicStore, [address, value]) => code.emit(
                "void",
                format_args!("store atomic {value}, {address} {RELAXED}, align {align}"),
            ),
            (AtomicCompareExchangeWeak, [address, expected, value]) => {
                let text = format!("cmpxchg {address}, {expected}, {value} {RELAXED} monotonic");
                let pair = code.emit(&format!("{{ {held}, i1 }}"), text);
                code.part(&held, &pair, 0)
            }
            (_, [address, value]) => {
                let [_, operation] = operation(function, ty)?;
                code.emit(&held, format_args!("atomicrmw {operation} {address}, {value} {RELAXED}"))
            }
            _ => return None,
        })
    }
}

/// The name of a read-modify-write in a buffer intrinsic, and in `atomicrmw`.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
fn operation(function: Builtin, ty: Type) -> Option<[&'static str; 2]> {
    Some(match function {
        AtomicAdd => ["add"; 2],
        AtomicSub => ["sub"; 2],
        AtomicMax => by_scalar(ty, [None, Some(["smax", "max"]), Some(["umax"; 2])])?,
        AtomicMin => by_scalar(ty, [None, Some(["smin", "min"]), Some(["umin"; 2])])?,
        AtomicAnd => ["and"; 2],
        AtomicOr => ["or"; 2],
        AtomicXor => ["xor"; 2],
        AtomicExchange => ["swap", "xchg"],
        AtomicCompareExchangeWeak => ["cmpswap"; 2],
        _ => return None,
    })
}
