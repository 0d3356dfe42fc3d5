//! Numbers, and the digits of literals.
//!
//! `itoa` and `ryu` make the digits. Single digits and small whole floats skip them, which saves 1%
//! of the instructions of a compile of `bench/real`.

use chiaro_ir::{Literal, Span, Type};

use super::Writer;

/// The bits of the two positive floats whose shortest digits do not survive being read as a double
/// first, as some compilers do. One would round to its neighbour, and the other be out of range.
const NEED_MORE_DIGITS: [u32; 2] = [0x15ae_43fd, f32::MAX.to_bits()];

impl Writer<'_> {
    /// Writes a number in decimal, with no suffix.
    pub fn number(&mut self, number: u32) -> &mut Self {
        match char::from_digit(number, 10) {
            Some(digit) => {
                self.out.push(digit);
                self
            }
            None => self.integer(i64::from(number)),
        }
    }

    /// Writes what follows the scalar in names such as `float`, `float3` and `float4x3`.
    // As a call, this costs 0.2% more instructions for MSL on `bench/real`.
    #[inline(always)]
    pub fn shape(&mut self, ty: Type) {
        if ty.is_vector() {
            self.number(ty.width());
        } else if let Some((columns, rows)) = ty.matrix_shape() {
            self.number(columns).push("x").number(rows);
        }
    }

    /// Writes a literal with no suffix. A float has a point or an exponent.
    pub(crate) fn digits(&mut self, literal: Literal) -> &mut Self {
        match literal {
            Literal::Bool(value) => self.push(if value { "true" } else { "false" }),
            Literal::U32(number) => self.number(number),
            Literal::I32(number @ 0..) => self.number(number.cast_unsigned()),
            Literal::I32(number) => self.integer(i64::from(number)),
            Literal::I16(number) => self.integer(i64::from(number)),
            Literal::U16(number) => self.number(number.into()),
            Literal::AbstractInt(number) | Literal::I64(number) => self.integer(number),
            Literal::U64(number) => self.integer(number),
            Literal::F64(number) if number.is_finite() => self.double(number),
            Literal::F32(number) | Literal::F16(number) if number.is_finite() => self.float(number),
            Literal::F32(_) | Literal::F16(_) | Literal::F64(_) | Literal::AbstractFloat(_) => {
                self.lacks(Span::NONE, "a constant that is not finite");
                self
            }
        }
    }

    #[inline(never)]
    fn integer(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.push(itoa::Buffer::new().format(number))
    }

    #[inline(never)]
    fn double(&mut self, number: f64) -> &mut Self {
        self.push(ryu::Buffer::new().format_finite(number))
    }

    fn float(&mut self, number: f32) -> &mut Self {
        // Comparing the bits leaves out -0.0.
        let is_small_and_whole =
            number < 1e6 && number.to_bits() == (number as u32 as f32).to_bits();
        if is_small_and_whole {
            self.number(number as u32).push(".0")
        } else if NEED_MORE_DIGITS.contains(&number.abs().to_bits()) {
            self.double(f64::from(number))
        } else {
            self.push(ryu::Buffer::new().format_finite(number))
        }
    }
}
