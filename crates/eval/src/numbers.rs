//! The operands and results of calculations.

use std::fmt;

use chiaro_ir::{Constant, Literal, Module, Scalar, Type, Value};

use crate::limits::integer_bits;

/// A scalar, vector or matrix, held without allocation. A matrix is stored column by column.
///
/// Each number is kept as its bits in memory, so that copying one never changes a NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers {
    ty: Type,
    scalar: Scalar,
    count: u8,
    bits: [u64; 16],
}

impl Numbers {
    /// The numbers of a type, from the bits of each. A type that is not numeric has none.
    pub fn from_bits(ty: Type, mut bits: impl FnMut(usize) -> u64) -> Self {
        let count = ty.matrix_shape().map_or(ty.width(), |(columns, rows)| columns * rows);
        let scalar = ty.scalar().unwrap_or(Scalar::Bool);
        let mut numbers = Self { ty, scalar, count: count as u8, bits: [0; 16] };
        for at in 0..count as usize {
            numbers.bits[at] = bits(at);
        }
        numbers
    }

    /// Rounds each float to the type's scalar.
    pub fn from_floats(ty: Type, mut float: impl FnMut(usize) -> f64) -> Self {
        let scalar = ty.scalar().unwrap_or(Scalar::Bool);
        Self::from_bits(ty, |at| Literal::from_f64(scalar, float(at)).to_bits())
    }

    /// Wraps each integer to the type's scalar.
    pub fn from_ints(ty: Type, mut int: impl FnMut(usize) -> i64) -> Self {
        let mask = ty.scalar().map_or(0, |scalar| u64::MAX >> (u64::BITS - integer_bits(scalar)));
        Self::from_bits(ty, |at| int(at) as u64 & mask)
    }

    /// The numbers of a scalar, vector or matrix constant.
    pub fn of_constant(module: &Module, value: Value) -> Option<Self> {
        let ty = module.type_of(value);
        let constant = module.as_constant(value)?;
        ty.scalar()?;
        let rows = ty.matrix_shape().map_or(0, |(_, rows)| rows as usize);
        Some(Self::from_bits(ty, |at| {
            let (vector, row) = match constant {
                _ if rows == 0 => (value, at),
                Constant::Splat(column) => (column, at % rows),
                Constant::Composite(columns) => (module.list(columns)[at / rows], at % rows),
                Constant::Zero | Constant::Scalar(_) => return 0,
            };
            module.component(vector, row as u32).map_or(0, Literal::to_bits)
        }))
    }

    /// These numbers as a constant of the module.
    pub fn intern(&self, module: &mut Module) -> Value {
        let Some((columns, rows)) = self.ty.matrix_shape() else {
            return self.intern_vector(module, self.ty, 0);
        };
        let column = self.ty.with_width(rows);
        let parts: smallvec::SmallVec<[Value; 4]> =
            (0..columns).map(|at| self.intern_vector(module, column, at * rows)).collect();
        module.composite_constant(self.ty, &parts)
    }

    fn intern_vector(&self, module: &mut Module, ty: Type, start: u32) -> Value {
        let start = start as usize;
        let width = ty.width() as usize;
        let mut parts = [module.constant(self.literal(start)); 4];
        if width <= 1 {
            return parts[0];
        }
        for (at, part) in parts.iter_mut().enumerate().take(width).skip(1) {
            *part = module.constant(self.literal(start + at));
        }
        module.composite_constant(ty, &parts[..width])
    }

    /// The scalar, vector or matrix type of the whole.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The type of each number.
    pub fn scalar(&self) -> Scalar {
        self.scalar
    }

    /// How many numbers there are.
    pub fn count(&self) -> usize {
        self.count.into()
    }

    /// The bits of one number. A scalar gives its one number for any index, so that it combines
    /// with a vector. Any other index out of range gives 0.
    pub fn bits(&self, at: usize) -> u64 {
        self.bits.get(if self.count == 1 { 0 } else { at }).copied().unwrap_or(0)
    }

    /// One number, with its type.
    pub fn literal(&self, at: usize) -> Literal {
        Literal::from_bits(self.scalar, self.bits(at))
    }

    /// One number as the nearest `f64`.
    pub fn float(&self, at: usize) -> f64 {
        self.literal(at).to_f64()
    }

    /// One integer, or a boolean as 0 or 1. A `u64` gives its bits, so a large one is negative.
    pub fn int(&self, at: usize) -> i64 {
        let bits = self.bits(at);
        use Scalar::*;
        match self.scalar {
            I32 => (bits as i32).into(),
            I16 => (bits as i16).into(),
            U32 | I64 | U64 | U16 | AbstractInt | Bool | AbstractFloat | F32 | F16 | F64 => {
                bits as i64
            }
        }
    }

    /// Compares the numbers at one index of `self` and `other`. `None` if either is NaN.
    pub(crate) fn compare(&self, other: &Self, at: usize) -> Option<std::cmp::Ordering> {
        if self.scalar.is_float() {
            self.float(at).partial_cmp(&other.float(at))
        } else if self.scalar == Scalar::U64 {
            Some(self.bits(at).cmp(&other.bits(at)))
        } else {
            Some(self.int(at).cmp(&other.int(at)))
        }
    }
}

impl From<Literal> for Numbers {
    fn from(literal: Literal) -> Self {
        Self::from_bits(Type::of(literal.scalar()), |_| literal.to_bits())
    }
}

/// As WGSL would spell it: `1.5f`, `vec2(1u, 2u)`.
impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ty.matrix_shape() {
            Some((columns, rows)) => write!(f, "mat{columns}x{rows}(")?,
            None if self.count > 1 => write!(f, "vec{}(", self.count)?,
            None => {}
        }
        for at in 0..self.count() {
            f.write_str(if at > 0 { ", " } else { "" })?;
            match self.literal(at) {
                literal if literal.to_f64().is_finite() => write!(f, "{literal}"),
                literal => write!(f, "{}", literal.to_f64()),
            }?;
        }
        f.write_str(if self.count > 1 { ")" } else { "" })
    }
}
