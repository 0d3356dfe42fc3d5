//! Arithmetic on single numbers, rounded or wrapped at every step as the type demands.

use std::cell::Cell;

use chiaro_ir::BinaryOp::{self, *};
use chiaro_ir::{Literal, Scalar};

use crate::error::Fault;
use crate::limits::{integer_bits, integer_range, largest_float};
use crate::numbers::Numbers;
use crate::outcome::Outcome;

/// The steps of one calculation in one scalar type. It remembers the first fault.
pub(crate) struct Arithmetic {
    pub(crate) scalar: Scalar,
    fault: Cell<Option<Fault>>,
}

impl Arithmetic {
    pub(crate) fn new(scalar: Scalar) -> Self {
        Self { scalar, fault: Cell::new(None) }
    }

    /// Records a fault unless the condition holds.
    pub(crate) fn require(&self, condition: bool, fault: Fault) {
        if !condition && self.fault.get().is_none() {
            self.fault.set(Some(fault));
        }
    }

    pub(crate) fn fault(&self) -> Option<Fault> {
        self.fault.get()
    }

    pub(crate) fn finish(&self, value: Numbers) -> Outcome {
        Outcome { value, fault: self.fault() }
    }

    /// Rounds the result of one step to the scalar type.
    ///
    /// An `f64` has more than twice the digits of `f32` and `f16`. So for `+ - * /` and `sqrt`,
    /// computing in `f64` and rounding again gives the correctly rounded result.
    pub(crate) fn round(&self, exact: f64) -> f64 {
        let rounded = Literal::from_f64(self.scalar, exact).to_f64();
        self.require(rounded.is_finite(), Fault::Unrepresentable);
        rounded
    }

    /// Rounds to another float type, whose range must hold the number (§ Floating Point
    /// Conversion).
    pub(crate) fn narrow(&self, scalar: Scalar, number: f64) -> Literal {
        self.require(number.abs() <= largest_float(scalar), Fault::Unrepresentable);
        Literal::from_f64(scalar, number)
    }

    pub(crate) fn add(&self, a: f64, b: f64) -> f64 {
        self.round(a + b)
    }

    pub(crate) fn sub(&self, a: f64, b: f64) -> f64 {
        self.round(a - b)
    }

    pub(crate) fn mul(&self, a: f64, b: f64) -> f64 {
        self.round(a * b)
    }

    pub(crate) fn div(&self, a: f64, b: f64) -> f64 {
        self.round(a / b)
    }

    /// The sum of `count` products.
    pub(crate) fn dot(&self, count: usize, factors: impl Fn(usize) -> (f64, f64)) -> f64 {
        let products = (0..count).map(factors).map(|(a, b)| self.mul(a, b));
        products.reduce(|sum, product| self.add(sum, product)).unwrap_or(0.0)
    }

    pub(crate) fn float(&self, op: BinaryOp, a: f64, b: f64) -> f64 {
        match op {
            Add => self.add(a, b),
            Subtract => self.sub(a, b),
            Multiply => self.mul(a, b),
            Divide => self.div(a, b),
            Remainder => self.sub(a, self.mul(b, self.div(a, b).trunc())),
            // These take no floats, or are comparisons.
            And | Or | Xor | ShiftLeft | ShiftRight | Equal | NotEqual | Less | LessEqual
            | Greater | GreaterEqual => f64::NAN,
        }
    }

    /// Only the low bits of the result count. The caller wraps it to the width of the type.
    pub(crate) fn int(&self, op: BinaryOp, a: i64, b: i64) -> i64 {
        let (result, overflowed) = match op {
            Add => a.overflowing_add(b),
            Subtract => a.overflowing_sub(b),
            Multiply => a.overflowing_mul(b),
            Divide => return (self.exact(a) / self.divisor(a, b)) as i64,
            Remainder => return (self.exact(a) % self.divisor(a, b)) as i64,
            And => return a & b,
            Or => return a | b,
            ShiftLeft => return self.shift_left(a, self.shift_count(b)),
            ShiftRight => return (self.exact(a) >> self.shift_count(b).min(63)) as i64,
            Xor => return a ^ b,
            // Comparisons need no arithmetic, and do not come here.
            Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => return 0,
        };
        self.require(!(overflowed && self.scalar.is_abstract()), Fault::Unrepresentable);
        result
    }

    /// The value of an integer. A large `u64` is held in an `i64` as its bits.
    fn exact(&self, int: i64) -> i128 {
        if self.scalar == Scalar::U64 { int.cast_unsigned().into() } else { int.into() }
    }

    /// The number to divide by. Where a division has no result, WGSL defines it as a division by 1.
    fn divisor(&self, a: i64, b: i64) -> i128 {
        let b = self.exact(b);
        let overflows = b == -1 && self.exact(a) == *integer_range(self.scalar).start();
        self.require(b != 0, Fault::DivisionByZero);
        self.require(!overflows, Fault::DivisionOverflow);
        if b == 0 || overflows { 1 } else { b }
    }

    fn shift_count(&self, count: i64) -> u32 {
        if self.scalar.is_abstract() {
            return count as u32;
        }
        let bits = integer_bits(self.scalar);
        self.require(count < bits.into(), Fault::ShiftTooFar);
        count as u32 % bits
    }

    fn shift_left(&self, a: i64, count: u32) -> i64 {
        let exact = self.exact(a) << count.min(64);
        self.require(integer_range(self.scalar).contains(&exact), Fault::Unrepresentable);
        exact as i64
    }
}
