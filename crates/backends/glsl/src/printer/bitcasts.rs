//! Bitcasts, which go by way of unsigned integers.

use chiaro_c_like::{Dialect, Expressions, Templates, is_change_of_sign};
use chiaro_ir::{Scalar, Type, Value};

use super::Printer;

/// How the components of one type become `uint`s, and back: the functions for one 32-bit word or
/// one 64-bit number, and the helpers for two.
struct Packing {
    to_words: [&'static str; 2],
    from_words: [&'static str; 2],
}

const HALVES: Packing = Packing {
    to_words: [
        "packFloat2x16(",
        "uvec2 wgsl_words($T e) {
    return uvec2(packFloat2x16(e.xy), packFloat2x16(e.zw));
}",
    ],
    from_words: [
        "unpackFloat2x16(",
        "$T wgsl_halves(uvec2 e) {
    return $T(unpackFloat2x16(e.x), unpackFloat2x16(e.y));
}",
    ],
};
const SHORTS: Packing = Packing {
    to_words: [
        "packUint2x16(",
        "uvec2 wgsl_words($T e) {
    return uvec2(packUint2x16(e.xy), packUint2x16(e.zw));
}",
    ],
    from_words: [
        "unpackUint2x16(",
        "$T wgsl_shorts(uvec2 e) {
    return $T(unpackUint2x16(e.x), unpackUint2x16(e.y));
}",
    ],
};
const LONGS: Packing = Packing {
    to_words: [
        "unpackUint2x32(",
        "uvec4 wgsl_words($T e) {
    return uvec4(unpackUint2x32(e.x), unpackUint2x32(e.y));
}",
    ],
    from_words: [
        "packUint2x32(",
        "$T wgsl_longs(uvec4 e) {
    return $T(packUint2x32(e.xy), packUint2x32(e.zw));
}",
    ],
};
const DOUBLES: Packing = Packing {
    to_words: [
        "unpackDouble2x32(",
        "uvec4 wgsl_words($T e) {
    return uvec4(unpackDouble2x32(e.x), unpackDouble2x32(e.y));
}",
    ],
    from_words: [
        "packDouble2x32(",
        "$T wgsl_doubles(uvec4 e) {
    return $T(packDouble2x32(e.xy), packDouble2x32(e.zw));
}",
    ],
};

impl Printer<'_> {
    pub(super) fn bitcast(&mut self, ty: Type, value: Value) {
        let from = self.module.type_of(value);
        let (Some(source), Some(target)) = (from.scalar(), ty.scalar()) else {
            return self.w.lacks(self.module.span(value), "this bitcast");
        };
        if is_change_of_sign(from, ty) {
            return self.construct(ty, &[value]);
        }
        // Three numbers of 16 or 64 bits are no vector of words.
        let is_direct = source.size() == target.size() && source.size() != 4;
        let through = if is_direct { source.unsigned() } else { Scalar::U32 };
        let open = self.open_cast(ty, through, true) + self.open_cast(from, through, false);
        self.argument(value);
        (0..open).for_each(|_| _ = self.w.push(")"));
    }

    /// Opens the calls that make a `ty` of unsigned integers of the scalar `through`, or else those
    /// of a `ty`. Returns how many it opened.
    fn open_cast(&mut self, ty: Type, through: Scalar, is_result: bool) -> usize {
        let Some(scalar) = ty.scalar().filter(|&scalar| scalar != through) else { return 0 };
        // These functions come with the extensions of both types.
        self.spellings(scalar);
        self.spellings(through);
        let unsigned = ty.with_scalar(scalar.unsigned());
        let (packing, [made, taken]) = match scalar {
            Scalar::F16 => (&HALVES, ["uint16BitsToFloat16(", "float16BitsToUint16("]),
            Scalar::F64 => (&DOUBLES, ["uint64BitsToDouble(", "doubleBitsToUint64("]),
            Scalar::U16 => (&SHORTS, [""; 2]),
            Scalar::U64 => (&LONGS, [""; 2]),
            Scalar::F32 => {
                self.w.push(if is_result { "uintBitsToFloat(" } else { "floatBitsToUint(" });
                return 1;
            }
            Scalar::I16 | Scalar::I32 | Scalar::I64 if is_result => {
                self.template("$T(", ty, &[]);
                return 1 + self.open_cast(unsigned, through, true);
            }
            Scalar::I16 | Scalar::I32 | Scalar::I64 => {
                let open = self.open_cast(unsigned, through, false);
                self.template("$T(", unsigned, &[]);
                return open + 1;
            }
            Scalar::U32 | Scalar::Bool | Scalar::AbstractInt | Scalar::AbstractFloat => return 0,
        };
        let [function, helper] = if is_result { packing.from_words } else { packing.to_words };
        if scalar.size() == through.size() {
            self.w.push(if is_result { made } else { taken });
        } else if ty.width() == if scalar.size() == 2 { 2 } else { 1 } {
            self.w.push(function);
        } else {
            self.declaration_once((helper, ty, ty), |this| this.template(helper, ty, &[]));
            let name = helper.split([' ', '(']).nth(1).unwrap_or_default();
            self.w.push(name).push("(");
        }
        1
    }
}
