//! Interned constants.

use std::hash::BuildHasher;

use half::f16;
use rustc_hash::FxBuildHasher;

use crate::order::Links;
use crate::{List, Module, Op, Scalar, Span, Type, Value};

/// The form of a constant. Each has just one, so two constants are equal when their ids are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// [`Module::literal`] gives the number.
    Scalar(Bits),
    /// A composite of zeros.
    Zero,
    /// A vector, matrix or array whose parts are all this constant.
    Splat(Value),
    /// Each part.
    Composite(List),
}

/// A scalar constant's number, without its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits(u32, u32);

/// A scalar with its type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    Bool(bool),
    I32(i32),
    U32(u32),
    F32(f32),
    /// Held as the `f32` of the same value.
    F16(f32),
    AbstractInt(i64),
    AbstractFloat(f64),
}

impl Literal {
    /// A number as the given scalar: rounded to the nearest float, or truncated and saturated to an integer.
    pub fn from_f64(scalar: Scalar, number: f64) -> Self {
        match scalar {
            Scalar::Bool => Self::Bool(number != 0.0),
            Scalar::AbstractInt => Self::AbstractInt(number as i64),
            Scalar::I32 => Self::I32(number as i32),
            Scalar::U32 => Self::U32(number as u32),
            Scalar::AbstractFloat => Self::AbstractFloat(number),
            Scalar::F32 => Self::F32(number as f32),
            Scalar::F16 => Self::F16(nearest_f16(number).to_f32()),
        }
    }

    /// The scalar that these bits are in memory.
    #[inline]
    pub fn from_bits(scalar: Scalar, bits: u64) -> Self {
        match scalar {
            Scalar::Bool => Self::Bool(bits != 0),
            Scalar::AbstractInt => Self::AbstractInt(bits as i64),
            Scalar::I32 => Self::I32(bits as i32),
            Scalar::U32 => Self::U32(bits as u32),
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
            Self::AbstractInt(value) => value as u64,
            Self::AbstractFloat(value) => value.to_bits(),
        }
    }

    #[inline]
    pub fn scalar(self) -> Scalar {
        match self {
            Self::Bool(_) => Scalar::Bool,
            Self::I32(_) => Scalar::I32,
            Self::U32(_) => Scalar::U32,
            Self::F32(_) => Scalar::F32,
            Self::F16(_) => Scalar::F16,
            Self::AbstractInt(_) => Scalar::AbstractInt,
            Self::AbstractFloat(_) => Scalar::AbstractFloat,
        }
    }

    /// The value of an integer.
    #[inline]
    pub fn as_i64(self) -> Option<i64> {
        match self {
            Self::I32(value) => Some(value.into()),
            Self::U32(value) => Some(value.into()),
            Self::AbstractInt(value) => Some(value),
            _ => None,
        }
    }

    /// The nearest `f64`, which is exact for every concrete scalar. `true` is 1.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Bool(value) => u8::from(value).into(),
            Self::I32(value) => value.into(),
            Self::U32(value) => value.into(),
            Self::F32(value) | Self::F16(value) => value.into(),
            Self::AbstractInt(value) => value as f64,
            Self::AbstractFloat(value) => value,
        }
    }
}

/// Rounds once. Going by way of the nearest `f32` could land on a tie that the number is not.
fn nearest_f16(number: f64) -> f16 {
    let near = number as f32;
    if !near.is_finite() || f64::from(near) == number {
        return f16::from_f32(near);
    }
    let toward_zero = near.to_bits() - u32::from(f64::from(near).abs() > number.abs());
    f16::from_f32(f32::from_bits(toward_zero | 1))
}

impl Module {
    /// A scalar constant.
    #[inline]
    pub fn constant(&mut self, literal: Literal) -> Value {
        self.scalar_constant(Type::of(literal.scalar()), literal.to_bits())
    }

    /// The zero of a constructible type.
    pub fn zero(&mut self, ty: Type) -> Value {
        if ty.is_scalar() {
            self.scalar_constant(ty, 0)
        } else {
            self.intern(ty, Constant::Zero, &[])
        }
    }

    #[inline(never)]
    fn scalar_constant(&mut self, ty: Type, bits: u64) -> Value {
        let bits = Bits(bits as u32, (bits >> 32) as u32);
        let is_equal = |&known: &Value| {
            self.type_of(known) == ty
                && matches!(self.op(known), Op::Constant(Constant::Scalar(known)) if known == bits)
        };
        let hash = hash((ty, Some(Constant::Scalar(bits)), &[]));
        let known = self.constants.find(hash, is_equal).copied();
        known.unwrap_or_else(|| self.add_scalar(hash, ty, bits))
    }

    #[inline(never)]
    fn add_scalar(&mut self, hash: u64, ty: Type, bits: Bits) -> Value {
        self.add_constant(hash, ty, Constant::Scalar(bits))
    }

    /// The vector, matrix or array whose parts are all the constant `part`. For a scalar type, `part`.
    pub fn splat_constant(&mut self, ty: Type, part: Value) -> Value {
        match () {
            () if ty.is_scalar() => part,
            () if self.is_zero(part) => self.zero(ty),
            () => self.intern(ty, Constant::Splat(part), &[]),
        }
    }

    /// A composite from a constant for each component, column, element or member.
    pub fn composite_constant(&mut self, ty: Type, parts: &[Value]) -> Value {
        if parts.iter().all(|&part| self.is_zero(part)) {
            self.zero(ty)
        } else if parts.iter().all(|&part| part == parts[0]) && self.types.as_struct(ty).is_none() {
            self.splat_constant(ty, parts[0])
        } else {
            self.intern(ty, Constant::Composite(List { start: 0, len: 0 }), parts)
        }
    }

    #[inline]
    pub fn as_constant(&self, value: Value) -> Option<Constant> {
        if let Op::Constant(constant) = self.op(value) { Some(constant) } else { None }
    }

    #[inline]
    pub fn is_constant(&self, value: Value) -> bool {
        matches!(self.op(value), Op::Constant(_))
    }

    /// Whether this is a constant whose every bit is zero.
    #[inline]
    pub fn is_zero(&self, value: Value) -> bool {
        matches!(self.op(value), Op::Constant(Constant::Zero | Constant::Scalar(Bits(0, 0))))
    }

    /// The number of a scalar constant.
    #[inline]
    pub fn literal(&self, value: Value) -> Option<Literal> {
        let Constant::Scalar(Bits(low, high)) = self.as_constant(value)? else { return None };
        Some(Literal::from_bits(
            self.type_of(value).scalar()?,
            u64::from(high) << 32 | u64::from(low),
        ))
    }

    /// The value of an integer constant that is not negative.
    #[inline]
    pub fn as_u32(&self, value: Value) -> Option<u32> {
        self.literal(value)?.as_i64()?.try_into().ok()
    }

    /// One component of a constant vector. A scalar constant is its own every component.
    pub fn component(&self, value: Value, index: u32) -> Option<Literal> {
        match self.as_constant(value)? {
            Constant::Scalar(_) => self.literal(value),
            Constant::Zero => {
                Some(Literal::from_bits(self.types.element(self.type_of(value))?.scalar()?, 0))
            }
            Constant::Splat(part) => self.literal(part),
            Constant::Composite(parts) => self.literal(*self.list(parts).get(index as usize)?),
        }
    }

    /// One component, column, element or member of a constant.
    pub fn constant_part(&mut self, value: Value, index: u32) -> Option<Value> {
        match self.as_constant(value)? {
            Constant::Scalar(_) => None,
            Constant::Zero => Some(self.zero(self.types.part(self.type_of(value), index)?)),
            Constant::Splat(part) => Some(part),
            Constant::Composite(parts) => self.list(parts).get(index as usize).copied(),
        }
    }

    #[inline]
    fn identity(&self, value: Value) -> Identity<'_> {
        match self.as_constant(value) {
            Some(Constant::Composite(parts)) => (self.type_of(value), None, self.list(parts)),
            constant => (self.type_of(value), constant, &[]),
        }
    }

    fn intern(&mut self, ty: Type, constant: Constant, parts: &[Value]) -> Value {
        let identity = (ty, parts.is_empty().then_some(constant), parts);
        let hash = hash(identity);
        if let Some(&known) = self.constants.find(hash, |&known| self.identity(known) == identity) {
            return known;
        }
        let constant =
            if parts.is_empty() { constant } else { Constant::Composite(self.new_list(parts)) };
        self.add_constant(hash, ty, constant)
    }

    #[inline(always)]
    fn add_constant(&mut self, its_hash: u64, ty: Type, constant: Constant) -> Value {
        let value =
            self.push_slot(Op::Constant(constant), ty, Span::NONE, Links::alone(self.next_value()));
        if self.constants.len() == self.constants.capacity() {
            self.grow_constants();
        }
        // With room to spare, nothing is hashed again.
        *self.constants.insert_unique(its_hash, value, |_| its_hash).get()
    }

    #[cold]
    fn grow_constants(&mut self) {
        let mut table = std::mem::take(&mut self.constants);
        table.reserve(table.len() + 8, |&known| hash(self.identity(known)));
        self.constants = table;
    }
}

/// What tells one constant from another. A composite's list is told by its parts alone.
type Identity<'m> = (Type, Option<Constant>, &'m [Value]);

#[inline(always)]
fn hash(identity: Identity) -> u64 {
    match identity {
        (ty, Some(Constant::Scalar(bits)), _) => FxBuildHasher.hash_one((ty, bits)),
        _ => FxBuildHasher.hash_one(identity),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_constant_has_one_form() {
        let mut module = Module::new();
        let vec2 = Type::vector(Scalar::F32, 2);
        let [zero, minus_zero, one] =
            [0.0, -0.0, 1.0].map(|number| module.constant(Literal::F32(number)));
        assert_eq!(module.composite_constant(vec2, &[zero, zero]), module.zero(vec2));
        assert_eq!(module.composite_constant(vec2, &[one, one]), module.splat_constant(vec2, one));
        assert_eq!(
            module.composite_constant(vec2, &[zero, one]),
            module.composite_constant(vec2, &[zero, one])
        );
        assert_ne!(module.splat_constant(vec2, minus_zero), module.zero(vec2));
    }

    #[test]
    fn f16_rounds_once() {
        let just_past_a_tie = 1.0 + 2f64.powi(-11) + 2f64.powi(-40);
        assert_eq!(
            Literal::from_f64(Scalar::F16, just_past_a_tie),
            Literal::F16(1.0 + 2f32.powi(-10))
        );
    }
}
