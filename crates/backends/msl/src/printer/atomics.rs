//! Atomic types and their functions.

use chiaro_c_like::Templates;
use chiaro_ir::{AddressSpace, Builtin, Scalar, Span, Type, TypeKind, Value};

use super::Printer;
use crate::Version;

/// The helper for an atomic whose reference has these qualifiers.
macro_rules! compare_exchange {
    ($name:literal, $qualifiers:literal, $scalar:literal) => {
        concat!(
            concat!("$T wgsl_compare_exchange_", $name),
            concat!("(", $qualifiers, " $A& p, ", $scalar, " old, ", $scalar, " value) {\n"),
            "    bool exchanged = atomic_compare_exchange_weak_explicit(\n",
            "        &p, &old, value, memory_order_relaxed, memory_order_relaxed);\n",
            "    return {old, exchanged};\n}"
        )
    };
    ($name:literal, $qualifiers:literal) => {
        [
            compare_exchange!($name, $qualifiers, "uint"),
            compare_exchange!($name, $qualifiers, "int"),
        ]
    };
}

impl Printer<'_> {
    pub(super) fn atomic_type(&mut self, scalar: Scalar) {
        use Scalar::*;
        match scalar {
            I32 | U32 => {}
            U64 => self.require(Version::new(2, 4), "64-bit atomics", Span::NONE, "atomic<u64>"),
            F32 => self.require(
                Version::new(3, 0),
                "Floating-point atomics",
                Span::NONE,
                "atomic<f32>",
            ),
            I64 | I16 | U16 | F16 | F64 | Bool | AbstractInt | AbstractFloat => {
                self.w.lacks(Span::NONE, &format!("`atomic<{scalar}>`"));
            }
        }
        self.template("atomic_$T", Type::of(scalar), &[]);
    }

    pub(super) fn atomic(&mut self, inst: Value, function: Builtin, args: &[Value]) {
        let (module, ty, span) = (self.module, self.module.type_of(inst), self.module.span(inst));
        let pointer = module.type_of(args[0]);
        let TypeKind::Atomic(scalar) = module.types.kind(pointer.pointee()) else {
            return self.w.lacks_function(inst, function);
        };
        let is_device = pointer.space() == Some(AddressSpace::Storage);
        if !is_device && (pointer.space() != Some(AddressSpace::Workgroup) || scalar == Scalar::F32)
        {
            self.w.lacks(span, &format!("`atomic<{scalar}>` in this address space"));
        } else if scalar.size() == 8 {
            self.long_atomic(inst, function, args);
        } else if function == Builtin::AtomicCompareExchangeWeak {
            let helpers = match is_device {
                true if self.is_coherent(args[0]) => {
                    compare_exchange!("coherent", "coherent(device) device")
                }
                true => compare_exchange!("device", "device"),
                false => compare_exchange!("threadgroup", "threadgroup"),
            };
            self.call_helper(helpers[usize::from(scalar.is_signed_integer())], ty, args);
        } else if let Some(template) = template(function) {
            self.template(template, ty, args);
        } else {
            self.w.lacks_function(inst, function);
        }
    }

    /// Metal has two functions for 64 bits, and they have no result. A shader that reads one has
    /// been refused, but a result may still have a name or be copied by a pass.
    #[cold]
    fn long_atomic(&mut self, inst: Value, function: Builtin, args: &[Value]) {
        let template = if function == Builtin::AtomicMax {
            "atomic_max_explicit(&#0, $1, memory_order_relaxed)"
        } else if function == Builtin::AtomicMin {
            "atomic_min_explicit(&#0, $1, memory_order_relaxed)"
        } else {
            return self.w.lacks(self.module.span(inst), &format!("`{function}` of 64 bits"));
        };
        let needs_value = !self.w.drops_result(inst);
        self.w.push(if needs_value { "(" } else { "" });
        self.template(template, Type::VOID, args);
        self.w.push(if needs_value { ", 0ul)" } else { "" });
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
fn template(function: Builtin) -> Option<&'static str> {
    use Builtin::*;
    Some(match function {
        AtomicLoad => "atomic_load_explicit(&#0, memory_order_relaxed)",
        AtomicStore => "atomic_store_explicit(&#0, $1, memory_order_relaxed)",
        AtomicExchange => "atomic_exchange_explicit(&#0, $1, memory_order_relaxed)",
        AtomicAdd => "atomic_fetch_add_explicit(&#0, $1, memory_order_relaxed)",
        AtomicSub => "atomic_fetch_sub_explicit(&#0, $1, memory_order_relaxed)",
        AtomicMax => "atomic_fetch_max_explicit(&#0, $1, memory_order_relaxed)",
        AtomicMin => "atomic_fetch_min_explicit(&#0, $1, memory_order_relaxed)",
        AtomicAnd => "atomic_fetch_and_explicit(&#0, $1, memory_order_relaxed)",
        AtomicOr => "atomic_fetch_or_explicit(&#0, $1, memory_order_relaxed)",
        AtomicXor => "atomic_fetch_xor_explicit(&#0, $1, memory_order_relaxed)",
        _ => return None,
    })
}
