//! The range of each scalar type.

use std::ops::RangeInclusive;

use chiaro_ir::Scalar::{self, *};

/// The largest finite value of a float type. Any other type has no limit as a float.
pub(crate) fn largest_float(scalar: Scalar) -> f64 {
    match scalar {
        F16 => 65504.0,
        F32 => f32::MAX.into(),
        F64 | AbstractFloat | AbstractInt | I32 | U32 | I64 | U64 | I16 | U16 | Bool => f64::MAX,
    }
}

/// The values of an integer type.
pub(crate) fn integer_range(scalar: Scalar) -> RangeInclusive<i128> {
    let count = 1i128 << integer_bits(scalar);
    if scalar.is_signed_integer() { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
}

/// The number of bits at which integer arithmetic in this type wraps.
pub(crate) fn integer_bits(scalar: Scalar) -> u32 {
    if scalar == AbstractInt { 64 } else { 8 * scalar.size() }
}

/// The lowest and highest results of converting a float to an integer: the lowest and highest values
/// that both types hold exactly (WGSL § Floating Point Conversion).
pub fn converted_range(float: Scalar, integer: Scalar) -> RangeInclusive<f64> {
    let digits = match float {
        F16 => 11,
        F32 => f32::MANTISSA_DIGITS,
        F64 | AbstractFloat | AbstractInt | I32 | U32 | I64 | U64 | I16 | U16 | Bool => {
            f64::MANTISSA_DIGITS
        }
    };
    let (lowest, highest) = integer_range(integer).into_inner();
    let dropped = highest.count_ones().saturating_sub(digits);
    let largest = largest_float(float);
    (lowest as f64).max(-largest)..=((highest >> dropped << dropped) as f64).min(largest)
}

/// The highest constant exponent that `ldexp` accepts for this type: its exponent bias plus 1.
pub(crate) fn highest_exponent(scalar: Scalar) -> i64 {
    match scalar {
        F16 => 16,
        F32 => 128,
        F64 | AbstractFloat | AbstractInt | I32 | U32 | I64 | U64 | I16 | U16 | Bool => 1024,
    }
}

#[test]
fn a_conversion_ends_where_both_types_are_exact() {
    assert_eq!(converted_range(F32, I32), -2_147_483_648.0..=2_147_483_520.0);
    assert_eq!(converted_range(F64, U32), 0.0..=4_294_967_295.0);
    assert_eq!(converted_range(F16, I16), -32768.0..=32752.0);
    assert_eq!(converted_range(F16, I64), -65504.0..=65504.0);
    assert_eq!(*converted_range(F64, U64).end() as u64, u64::MAX - 2047);
}
