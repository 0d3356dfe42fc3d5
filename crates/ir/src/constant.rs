//! Interned constants.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{List, Literal, Module, Op, Span, Type, Value};

/// The form of a constant. A given value always takes the same form, so two constants are equal
/// exactly when their ids are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// [`Module::literal`] gives the number.
    Scalar(Bits),
    /// A composite of zeros.
    Zero,
    /// A vector, matrix or array whose parts are all this constant.
    Splat(Value),
    /// Any other composite, with each of its parts.
    Composite(List),
}

/// A scalar constant's number, without its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits {
    // Two halves, as the alignment of a `u64` would make every `Op` larger.
    low: u32,
    high: u32,
}

/// The constants of a module, by what they are.
#[derive(Clone, Debug)]
pub(crate) struct Constants {
    /// Scalars, zeros and splats.
    simple: FxHashMap<(Type, Constant), Value>,
    /// The others, by their parts.
    composites: FxHashMap<(Type, SmallVec<[Value; 4]>), Value>,
}

impl Constants {
    pub(crate) fn with_capacity(constants: usize) -> Self {
        let simple = FxHashMap::with_capacity_and_hasher(constants, Default::default());
        Self { simple, composites: FxHashMap::default() }
    }
}

impl Module {
    /// A scalar constant.
    #[inline]
    pub fn constant(&mut self, literal: Literal) -> Value {
        self.scalar_constant(Type::of(literal.scalar()), literal.to_bits())
    }

    /// The zero of a constructible type.
    pub fn zero(&mut self, ty: Type) -> Value {
        if ty.is_scalar() { self.scalar_constant(ty, 0) } else { self.intern(ty, Constant::Zero) }
    }

    fn scalar_constant(&mut self, ty: Type, bits: u64) -> Value {
        self.intern(ty, Constant::Scalar(Bits { low: bits as u32, high: (bits >> 32) as u32 }))
    }

    /// The vector, matrix or array whose parts are all the constant `part`. For a scalar type, that
    /// is `part` itself.
    pub fn splat_constant(&mut self, ty: Type, part: Value) -> Value {
        if ty.is_scalar() {
            part
        } else if self.is_zero(part) {
            self.zero(ty)
        } else {
            self.intern(ty, Constant::Splat(part))
        }
    }

    /// A composite from a constant for each component, column, element or member.
    pub fn composite_constant(&mut self, ty: Type, parts: &[Value]) -> Value {
        if parts.iter().all(|&part| self.is_zero(part)) {
            return self.zero(ty);
        }
        if parts.iter().all(|&part| part == parts[0]) && self.types.as_struct(ty).is_none() {
            return self.splat_constant(ty, parts[0]);
        }
        let key = (ty, SmallVec::from_slice(parts));
        if let Some(&known) = self.constants.composites.get(&key) {
            return known;
        }
        let parts = self.new_list(parts);
        let value = self.new_value(Op::Constant(Constant::Composite(parts)), ty, Span::NONE);
        self.constants.composites.insert(key, value);
        value
    }

    fn intern(&mut self, ty: Type, constant: Constant) -> Value {
        let next = self.next_value();
        let value = *self.constants.simple.entry((ty, constant)).or_insert(next);
        if value == next {
            self.new_value(Op::Constant(constant), ty, Span::NONE);
        }
        value
    }

    /// The form of a constant. `None` for any other value.
    #[inline]
    pub fn as_constant(&self, value: Value) -> Option<Constant> {
        if let Op::Constant(constant) = self.op(value) { Some(constant) } else { None }
    }

    /// Whether a value is a constant. An override is not.
    #[inline]
    pub fn is_constant(&self, value: Value) -> bool {
        matches!(self.op(value), Op::Constant(_))
    }

    /// Whether this is a constant whose every bit is zero.
    pub fn is_zero(&self, value: Value) -> bool {
        matches!(
            self.op(value),
            Op::Constant(Constant::Zero | Constant::Scalar(Bits { low: 0, high: 0 }))
        )
    }

    /// The number of a scalar constant.
    #[inline(always)]
    pub fn literal(&self, value: Value) -> Option<Literal> {
        let Constant::Scalar(Bits { low, high }) = self.as_constant(value)? else { return None };
        Some(Literal::from_bits(
            self.type_of(value).scalar()?,
            u64::from(high) << 32 | u64::from(low),
        ))
    }

    /// The value of an integer constant that is not negative.
    pub fn as_u32(&self, value: Value) -> Option<u32> {
        self.literal(value)?.as_i64()?.try_into().ok()
    }

    /// One component of a constant vector. For a scalar constant, any index gives its number.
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scalar;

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
}
