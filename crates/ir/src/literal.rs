//! Scalar numbers with their types.

use std::fmt;

use half::f16;

use crate::Scalar;

/// A scalar with its type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    /// A `bool`.
    Bool(bool),
    /// An `i32`.
    I32(i32),
    /// A `u32`.
    U32(u32),
    /// An `i64`.
    I64(i64),
    /// A `u64`.
    U64(u64),
    /// An `i16`.
    I16(i16),
    /// A `u16`.
    U16(u16),
    /// An `f32`.
    F32(f32),
    /// An `f16`, held as the `f32` of the same value.
    F16(f32),
    /// An `f64`.
    F64(f64),
    /// An integer of a const-expression that has no concrete type yet.
    AbstractInt(i64),
    /// A float of a const-expression that has no concrete type yet.
    AbstractFloat(f64),
}

impl Literal {
    /// A number as the given scalar. A float is rounded to the nearest, and an integer is truncated
    /// and saturated.
    pub fn from_f64(scalar: Scalar, number: f64) -> Self {
        match scalar {
            Scalar::Bool => Self::Bool(number != 0.0),
            Scalar::AbstractInt => Self::AbstractInt(number as i64),
            Scalar::I32 => Self::I32(number as i32),
            Scalar::U32 => Self::U32(number as u32),
            Scalar::I64 => Self::I64(number as i64),
            Scalar::U64 => Self::U64(number as u64),
            Scalar::I16 => Self::I16(number as i16),
            Scalar::U16 => Self::U16(number as u16),
            Scalar::F64 => Self::F64(number),
            Scalar::AbstractFloat => Self::AbstractFloat(number),
            Scalar::F32 => Self::F32(number as f32),
            Scalar::F16 => Self::F16(nearest_f16(number).to_f32()),
        }
    }

    /// The scalar that is stored in memory as these bits.
    #[inline]
    pub fn from_bits(scalar: Scalar, bits: u64) -> Self {
        match scalar {
            Scalar::Bool => Self::Bool(bits != 0),
            Scalar::AbstractInt => Self::AbstractInt(bits as i64),
            Scalar::I32 => Self::I32(bits as i32),
            Scalar::U32 => Self::U32(bits as u32),
            Scalar::I64 => Self::I64(bits as i64),
            Scalar::U64 => Self::U64(bits),
            Scalar::I16 => Self::I16(bits as i16),
            Scalar::U16 => Self::U16(bits as u16),
            Scalar::F64 => Self::F64(f64::from_bits(bits)),
            Scalar::AbstractFloat => Self::AbstractFloat(f64::from_bits(bits)),
            Scalar::F32 => Self::F32(f32::from_bits(bits as u32)),
            Scalar::F16 => Self::F16(f16::from_bits(bits as u16).to_f32()),
        }
    }

    /// Its bits in memory, extended with zeros.
    #[inline]
    pub fn to_bits(self) -> u64 {
        match self {
            Self::Bool(value) => value.into(),
            Self::I32(value) => (value as u32).into(),
            Self::U32(value) => value.into(),
            Self::F32(value) => value.to_bits().into(),
            Self::F16(value) => f16::from_f32(value).to_bits().into(),
            Self::I16(value) => (value as u16).into(),
            Self::U16(value) => value.into(),
            Self::U64(value) => value,
            Self::AbstractInt(value) | Self::I64(value) => value as u64,
            Self::AbstractFloat(value) | Self::F64(value) => value.to_bits(),
        }
    }

    /// Its type.
    #[inline]
    pub fn scalar(self) -> Scalar {
        match self {
            Self::Bool(_) => Scalar::Bool,
            Self::I32(_) => Scalar::I32,
            Self::U32(_) => Scalar::U32,
            Self::I64(_) => Scalar::I64,
            Self::U64(_) => Scalar::U64,
            Self::I16(_) => Scalar::I16,
            Self::U16(_) => Scalar::U16,
            Self::F64(_) => Scalar::F64,
            Self::F32(_) => Scalar::F32,
            Self::F16(_) => Scalar::F16,
            Self::AbstractInt(_) => Scalar::AbstractInt,
            Self::AbstractFloat(_) => Scalar::AbstractFloat,
        }
    }

    /// The value of an integer.
    pub fn as_integer(self) -> Option<i128> {
        match self {
            Self::I32(value) => Some(value.into()),
            Self::U32(value) => Some(value.into()),
            Self::AbstractInt(value) | Self::I64(value) => Some(value.into()),
            Self::U64(value) => Some(value.into()),
            Self::I16(value) => Some(value.into()),
            Self::U16(value) => Some(value.into()),
            Self::Bool(_) | Self::F32(_) | Self::F16(_) | Self::F64(_) | Self::AbstractFloat(_) => {
                None
            }
        }
    }

    /// The value of an integer, unless it is a `u64` that is too large.
    pub fn as_i64(self) -> Option<i64> {
        self.as_integer()?.try_into().ok()
    }

    /// The nearest `f64`, which is exact for all but the 64-bit integers. `true` is 1.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Bool(value) => u8::from(value).into(),
            Self::I32(value) => value.into(),
            Self::U32(value) => value.into(),
            Self::F32(value) | Self::F16(value) => value.into(),
            Self::I16(value) => value.into(),
            Self::U16(value) => value.into(),
            Self::U64(value) => value as f64,
            Self::AbstractInt(value) | Self::I64(value) => value as f64,
            Self::AbstractFloat(value) | Self::F64(value) => value,
        }
    }
}

/// The `f16` nearest to a number.
///
/// Rounding to the nearest `f32` first could land exactly between two `f16` values, and the second
/// rounding could then go the wrong way. So an inexact `f32` gets an odd last bit, which is never
/// such a tie. This is known as rounding to odd.
fn nearest_f16(number: f64) -> f16 {
    let near = number as f32;
    if !near.is_finite() || f64::from(near) == number {
        return f16::from_f32(near);
    }
    let toward_zero = near.to_bits() - u32::from(f64::from(near).abs() > number.abs());
    f16::from_f32(f32::from_bits(toward_zero | 1))
}

/// As a WGSL literal, with its suffix. The 16-bit integers have none, and are spelled `i16(1)`.
impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::I32(value) => write!(f, "{value}i"),
            Self::U32(value) => write!(f, "{value}u"),
            Self::I64(value) => write!(f, "{value}li"),
            Self::U64(value) => write!(f, "{value}lu"),
            Self::I16(value) => write!(f, "i16({value})"),
            Self::U16(value) => write!(f, "u16({value})"),
            Self::F64(value) => write!(f, "{value:?}lf"),
            Self::F32(value) => write!(f, "{value:?}f"),
            Self::F16(value) => write!(f, "{value:?}h"),
            Self::AbstractInt(value) => write!(f, "{value}"),
            Self::AbstractFloat(value) => write!(f, "{value:?}"),
        }
    }
}

#[test]
fn f16_rounds_once() {
    let just_past_a_tie = 1.0 + 2f64.powi(-11) + 2f64.powi(-40);
    assert_eq!(Literal::from_f64(Scalar::F16, just_past_a_tie), Literal::F16(1.0 + 2f32.powi(-10)));
}
