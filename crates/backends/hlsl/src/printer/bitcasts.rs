//! Bitcasts. HLSL has them only between numbers of one size, so the others go by way of words.

use chiaro_c_like::{Expressions, Precedence, Templates, is_change_of_sign};
use chiaro_ir::{Scalar, Type, Value};

use super::Printer;

/// Two helpers: one for a value of the fewest words that its scalar allows, and one for twice that.
type Pair = [&'static str; 2];

const FROM_SHORTS: Pair = [
    "uint wgsl_words($A e) {
    uint2 h = uint2(asuint16(e));
    return h.x | (h.y << 16u);
}",
    "uint2 wgsl_words($A e) {
    uint4 h = uint4(asuint16(e));
    return h.xz | (h.yw << 16u);
}",
];
const FROM_LONGS: Pair = [
    "uint2 wgsl_words($A e) {
    return uint2(uint(e), uint(e >> 32u));
}",
    "uint4 wgsl_words($A e) {
    return uint4(uint2(e), uint2(e >> 32u)).xzyw;
}",
];
const FROM_DOUBLES: Pair = [
    "uint2 wgsl_words($A e) {
    uint low, high;
    asuint(e, low, high);
    return uint2(low, high);
}",
    "uint4 wgsl_words($A e) {
    uint4 w;
    asuint(e.x, w.x, w.y);
    asuint(e.y, w.z, w.w);
    return w;
}",
];
const TO_HALVES: Pair = [
    "$T wgsl_halves($A e) {
    uint w = asuint(e);
    return asfloat16(uint16_t2(uint2(w, w >> 16u)));
}",
    "$T wgsl_halves($A e) {
    uint2 w = asuint(e);
    return asfloat16(uint16_t4(uint4(w, w >> 16u).xzyw));
}",
];
const TO_SHORTS: Pair = [
    "$T wgsl_shorts($A e) {
    uint w = asuint(e);
    return $T(uint2(w, w >> 16u));
}",
    "$T wgsl_shorts($A e) {
    uint2 w = asuint(e);
    return $T(uint4(w, w >> 16u).xzyw);
}",
];
const TO_LONGS: Pair = [
    "$T wgsl_longs($A e) {
    uint2 w = asuint(e);
    return $T(w.x) | ($T(w.y) << 32u);
}",
    "$T wgsl_longs($A e) {
    uint4 w = asuint(e);
    return $T(w.xz) | ($T(w.yw) << 32u);
}",
];
const TO_DOUBLES: Pair = [
    "$T wgsl_doubles($A e) {
    uint2 w = asuint(e);
    return asdouble(w.x, w.y);
}",
    "$T wgsl_doubles($A e) {
    uint4 w = asuint(e);
    return $T(asdouble(w.x, w.y), asdouble(w.z, w.w));
}",
];
const DOUBLE_OF_BITS: &str = "$T wgsl_asdouble($A e) {
    return asdouble($U(e), $U(e >> 32u));
}";

impl Printer<'_> {
    pub(super) fn bitcast(&mut self, ty: Type, value: Value) {
        use Scalar::*;
        let from = self.module.type_of(value);
        if is_change_of_sign(from, ty) {
            return self.construct(ty, &[value]);
        }
        let (Some(source), Some(target)) = (from.scalar(), ty.scalar()) else { return };
        match (source, target) {
            (F16, F16) | (F64, F64) => self.expression(value, Precedence::Postfix),
            (I16 | U16, F16) => self.template("asfloat16($0)", ty, &[value]),
            (F16, I16 | U16) => self.template("$T(asuint16($0))", ty, &[value]),
            (I64 | U64, F64) => self.call_helper(DOUBLE_OF_BITS, ty, &[value]),
            (F64, I64 | U64) => {
                self.write_type(ty);
                self.bracketed(true, |this| this.bits_of_doubles(value));
            }
            _ => self.through_words(ty, target, value, source),
        }
    }

    /// Calls a helper that gives the bits of each `double` as a `uint64_t`.
    fn bits_of_doubles(&mut self, value: Value) {
        let ty = self.module.type_of(value);
        self.declaration_once(("wgsl_asuint64", ty, ty), |this| {
            this.template("$W wgsl_asuint64($T e) {\n    $U low, high;", ty, &[]);
            let parts: &[&str] = if ty.is_scalar() { &[""] } else { &[".x", ".y", ".z", ".w"] };
            for part in &parts[..ty.width() as usize] {
                this.w.push(&format!("\n    asuint(e{part}, low{part}, high{part});"));
            }
            this.template("\n    return $W(low) | ($W(high) << 32u);\n}", ty, &[]);
        });
        self.template("wgsl_asuint64($0)", ty, &[value]);
    }

    fn through_words(&mut self, ty: Type, target: Scalar, value: Value, source: Scalar) {
        use Scalar::*;
        let from = self.module.type_of(value);
        let words = match source.size() {
            4 => from,
            _ => Type::U32.with_width(self.module.types.size(ty) / 4),
        };
        // A helper has one result for each argument, so those for integers give unsigned ones.
        let (is_signed, unsigned) =
            (matches!(target, I16 | I64), ty.with_scalar(target.unsigned()));
        if is_signed {
            self.template("$T(", ty, &[]);
        }
        match target {
            I32 => _ = self.w.push("asint"),
            U32 => _ = self.w.push("asuint"),
            F32 => _ = self.w.push("asfloat"),
            F16 => self.helper_name(choose(TO_HALVES, ty), ty, words),
            F64 => self.helper_name(choose(TO_DOUBLES, ty), ty, words),
            I16 | U16 => self.helper_name(choose(TO_SHORTS, ty), unsigned, words),
            I64 | U64 => self.helper_name(choose(TO_LONGS, ty), unsigned, words),
            Bool | AbstractInt | AbstractFloat => {
                self.w.lacks(self.module.span(value), "this bitcast");
            }
        }
        self.w.push("(");
        match source {
            F16 | I16 | U16 => self.call_helper(choose(FROM_SHORTS, from), words, &[value]),
            I64 | U64 => self.call_helper(choose(FROM_LONGS, from), words, &[value]),
            F64 => self.call_helper(choose(FROM_DOUBLES, from), words, &[value]),
            // An integer literal has no type of its own.
            I32 if from.is_scalar() && target != F16 && self.module.is_constant(value) => {
                self.construct(from, &[value])
            }
            I32 | U32 | F32 | Bool | AbstractInt | AbstractFloat => {
                self.expression(value, Precedence::Any)
            }
        }
        self.w.push(if is_signed { "))" } else { ")" });
    }
}

/// The helper for this type, whose scalar has 16 or 64 bits.
fn choose(pair: Pair, ty: Type) -> &'static str {
    let fewest = if ty.scalar().is_some_and(|scalar| scalar.size() == 2) { 2 } else { 1 };
    pair[usize::from(ty.width() > fewest)]
}
