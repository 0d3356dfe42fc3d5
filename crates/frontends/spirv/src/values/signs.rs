//! The signedness and the size of integers.

use chiaro_ir::{Op, Scalar, Type, Value};

use crate::binary::Id;
use crate::reader::Reader;
use crate::refusal::{Result, invalid};

impl Reader<'_> {
    /// Gives a value a type that differs from its own in signedness at most. SPIR-V's integer
    /// instructions take either kind, and say themselves which they mean.
    #[inline]
    pub(crate) fn cast(&mut self, value: Value, ty: Type) -> Result<Value> {
        if self.module.type_of(value) == ty { Ok(value) } else { self.change_sign(value, ty) }
    }

    #[inline(never)]
    fn change_sign(&mut self, value: Value, ty: Type) -> Result<Value> {
        let own = self.module.type_of(value);
        if !own.is_integer() || !ty.is_integer() || unsigned(own) != unsigned(ty) {
            let [own, ty] = [own, ty].map(|ty| self.module.type_name(ty));
            return Err(match own.as_str() {
                "void" => invalid("the operands do not suit the instruction"),
                _ => invalid(format_args!("there is a `{own}` where a `{ty}` is needed")),
            });
        }
        if self.module.is_constant(value)
            && let Ok(constant) = chiaro_eval::fold(&mut self.module, Op::Bitcast(value), ty)
        {
            return Ok(constant);
        }
        Ok(self.b().convert(ty, value))
    }

    pub(crate) fn value_as(&mut self, id: Id, ty: Type) -> Result<Value> {
        let value = self.value(id)?;
        self.cast(value, ty)
    }

    pub(crate) fn signed(&mut self, value: Value) -> Result<Value> {
        self.cast(value, signed(self.module.type_of(value)))
    }

    pub(crate) fn unsigned(&mut self, value: Value) -> Result<Value> {
        self.cast(value, unsigned(self.module.type_of(value)))
    }

    /// An integer of any size as one of 32 bits, with its own signedness.
    pub(crate) fn narrow(&mut self, value: Value) -> Result<Value> {
        let ty = self.module.type_of(value);
        if matches!(ty, Type::I32 | Type::U32) {
            return Ok(value);
        }
        let scalar = match ty.scalar().filter(|scalar| scalar.is_integer()) {
            Some(scalar) if scalar.is_signed_integer() => Scalar::I32,
            Some(_) => Scalar::U32,
            None => return Err(invalid("an index or a count is no integer")),
        };
        match self.module.as_u32(value).filter(|_| ty.scalar() != Some(scalar)) {
            Some(number) => Ok(self.b().u32(number)),
            None => Ok(self.b().convert(ty.with_scalar(scalar), value)),
        }
    }

    /// A count of any integer type as `u32`.
    pub(crate) fn count(&mut self, value: Value) -> Result<Value> {
        let value = self.narrow(value)?;
        self.unsigned(value)
    }
}

/// The unsigned integers of a type's size and shape.
pub(crate) fn unsigned(ty: Type) -> Type {
    ty.scalar().map_or(Type::VOID, |scalar| ty.with_scalar(scalar.unsigned()))
}

/// The signed integers of a type's size and shape.
pub(crate) fn signed(ty: Type) -> Type {
    ty.with_scalar(match ty.scalar().map(Scalar::size) {
        Some(2) => Scalar::I16,
        Some(8) => Scalar::I64,
        _ => Scalar::I32,
    })
}
