//! The range of each scalar type.

use std::ops::RangeInclusive;

use chiaro_ir::Scalar::{self, *};

/// The largest finite value of a float type. Any other type has no limit as a float.
pub(crate) fn largest_float(scalar: Scalar) -> f64 {
    match scalar {
        F16 => 65504.0,
        F32 => f32::MAX.into(),
        AbstractFloat | AbstractInt | I32 | U32 | Bool => f64::MAX,
    }
}

/// The values of an integer type. Any other type gets those of an `i64`.
pub(crate) fn integer_range(scalar: Scalar) -> RangeInclusive<i128> {
    match scalar {
        I32 => i32::MIN.into()..=i32::MAX.into(),
        U32 => 0..=u32::MAX.into(),
        AbstractInt | AbstractFloat | F32 | F16 | Bool => i64::MIN.into()..=i64::MAX.into(),
    }
}

/// The number of bits at which integer arithmetic in this type wraps.
pub(crate) fn integer_bits(scalar: Scalar) -> u32 {
    match scalar {
        AbstractInt => 64,
        I32 | U32 | AbstractFloat | F32 | F16 | Bool => 32,
    }
}

/// The highest result of converting a float to an integer: the highest value that both types hold
/// exactly (§ Floating Point Conversion). It may be higher where the conversion itself saturates.
pub(crate) fn highest_converted(float: Scalar, integer: Scalar) -> f64 {
    match float {
        F32 => match integer {
            I32 => 2_147_483_520.0,
            U32 | AbstractInt | AbstractFloat | F32 | F16 | Bool => 4_294_967_040.0,
        },
        F16 | AbstractFloat | AbstractInt | I32 | U32 | Bool => largest_float(float),
    }
}

/// The highest constant exponent that `ldexp` accepts for this type: its exponent bias plus 1.
pub(crate) fn highest_exponent(scalar: Scalar) -> i64 {
    match scalar {
        F16 => 16,
        F32 => 128,
        AbstractFloat | AbstractInt | I32 | U32 | Bool => 1024,
    }
}
