//! Literals, and constants that are made of them.

use chiaro_ir::{Constant, Literal, Scalar, Type, Value};

use crate::{Dialect, Expressions, Precedence};

/// The constants that every [`Dialect`] can write.
pub trait Constants<'m>: Dialect<'m> {
    /// Writes a scalar, with the suffix that gives it its type.
    #[inline(always)]
    fn literal(&mut self, literal: Literal, suffix: &str, within: Precedence) {
        use Literal::*;
        match literal {
            // A minus sign is an operator, and the digits after it would be too large for an `int`.
            I32(i32::MIN) => {
                self.writer().push("(-2147483647").push(suffix).push(" - 1)");
                return;
            }
            I64(i64::MIN) => {
                self.writer().push("(-9223372036854775807").push(suffix).push(" - 1)");
                return;
            }
            I64(_) | U64(_) | I16(_) | U16(_) | F64(_) => {}
            Bool(_) | I32(_) | U32(_) | F32(_) | F16(_) | AbstractInt(_) | AbstractFloat(_) => {}
        }
        let needs_brackets = within < Precedence::Unary && literal.scalar() != Scalar::Bool;
        self.bracketed(needs_brackets, |this| _ = this.writer().digits(literal).push(suffix));
    }

    /// Writes a scalar as `T(digits)`, for a type that has no suffix of its own.
    fn cast_literal(&mut self, literal: Literal, suffix: &str) {
        self.ty(Type::of(literal.scalar()));
        self.bracketed(true, |this| this.literal(literal, suffix, Precedence::Any));
    }

    /// Writes a composite constant as `T(parts)`, or a vector of equal components as `T(part)`.
    fn constant_call(&mut self, value: Value, constant: Constant) {
        let ty = self.writer().module.type_of(value);
        match constant {
            Constant::Zero => self.zero(ty),
            Constant::Splat(part) if ty.is_vector() => self.construct(ty, &[part]),
            Constant::Splat(_) | Constant::Composite(_) | Constant::Scalar(_) => {
                self.ty(ty);
                self.bracketed(true, |this| this.constant_parts(value));
            }
        }
    }

    /// Writes the parts of a splat or composite constant, with commas between.
    fn constant_parts(&mut self, value: Value) {
        let module = self.writer().module;
        match module.as_constant(value) {
            Some(Constant::Composite(parts)) => {
                self.separated(module.list(parts).iter().copied(), Self::argument);
            }
            Some(Constant::Splat(part)) => {
                let count = module.types.part_count(module.type_of(value)).unwrap_or(0);
                self.separated(std::iter::repeat_n(part, count as usize), Self::argument);
            }
            Some(Constant::Scalar(_) | Constant::Zero) | None => {}
        }
    }
}

impl<'m, D: Dialect<'m>> Constants<'m> for D {}
