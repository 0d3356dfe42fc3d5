//! Constants.

use chiaro_ir::{Literal, Op as Ir, Scalar, Type, Value};
use rspirv::spirv::Op;

use crate::binary::{Id, Inst, split, unknown};
use crate::reader::Reader;
use crate::refusal::{Result, invalid};
use crate::values::Entity;

impl Reader<'_> {
    /// Reads a constant of any kind. If `is_fixed`, its value must be known now.
    pub(super) fn constant(&mut self, inst: Inst, is_fixed: bool) -> Result {
        use Op::*;
        let ([ty, id], operands) = split(inst.operands)?;
        let ty = self.data_type(ty)?;
        let value = match inst.op {
            // Any value will do for an undefined one.
            ConstantNull | Undef => self.module.zero(ty),
            Constant | ConstantTrue | ConstantFalse => {
                return self.scalar_constant(id, literal(inst, ty)?);
            }
            SpecConstant | SpecConstantTrue | SpecConstantFalse => {
                return self.specialization_constant(id, literal(inst, ty)?, is_fixed);
            }
            SpecConstantOp => return self.specialization_operation(id, ty, operands),
            ConstantComposite
            | SpecConstantComposite
            | ConstantCompositeReplicateEXT
            | SpecConstantCompositeReplicateEXT => {
                if operands.iter().any(|&it| matches!(self.entity(it), Ok(Entity::NonFinite))) {
                    return self.non_finite_composite(id, ty, operands);
                }
                self.note_size(id, operands)?;
                self.composite(inst, ty)?
            }
            op => return Err(unknown(op)),
        };
        self.define(id, value)
    }

    pub(super) fn scalar_constant(&mut self, id: Id, literal: Literal) -> Result {
        if !literal.to_f64().is_finite() {
            return self.set(id, Entity::NonFinite);
        }
        let value = self.module.constant(literal);
        self.set(id, Entity::Value(value))
    }

    /// Checks that the parts are smaller than the whole, so that building it ends soon.
    fn non_finite_composite(&mut self, id: Id, ty: Type, parts: &[Id]) -> Result {
        for (index, &part) in (0..).zip(parts) {
            let own = self.value_type(self.outline.type_of(part)?)?;
            if self.module.types.part(ty, index) != Some(own) {
                return Err(invalid("a part of a constant has the wrong type"));
            }
        }
        self.set(id, Entity::NonFinite)
    }

    fn composite(&mut self, inst: Inst, ty: Type) -> Result<Value> {
        let parts = self.all_values(&inst.operands[2..])?;
        match inst.op {
            Op::ConstantComposite | Op::SpecConstantComposite => self.construct(ty, &parts),
            _ => self.replicate(ty, &parts),
        }
    }

    /// Builds a constant that has an infinity or a NaN in it.
    pub(crate) fn build_non_finite(&mut self, id: Id) -> Result<Value> {
        let inst = self.outline.definition(id)?;
        let ty = self.value_type(inst.operands[0])?;
        self.work += inst.operands.len();
        if !ty.is_scalar() {
            return self.composite(inst, ty);
        }
        let bits =
            inst.operands[2..].iter().rev().fold(0, |bits, &word| bits << 32 | u64::from(word));
        let name = if literal(inst, ty)?.to_f64().is_nan() { "nan_bits" } else { "infinity_bits" };
        let b = self.b();
        let word = if ty.scalar() == Some(Scalar::F64) { Scalar::U64 } else { Scalar::U32 };
        // WGSL refuses a const-expression that is not finite, and a `let` is none.
        let bits = b.named(name, b.op(Ir::Let(b.constant(Literal::from_bits(word, bits)))));
        Ok(match ty {
            Type::F16 => b.member(b.bitcast(ty.with_width(2), bits), 0),
            _ => b.bitcast(ty, bits),
        })
    }
}

/// The number in an instruction that declares a scalar constant.
fn literal(inst: Inst, ty: Type) -> Result<Literal> {
    let scalar = ty.scalar().filter(|_| ty.is_scalar());
    match (scalar, inst.op, &inst.operands[2..]) {
        (Some(Scalar::Bool), Op::ConstantTrue | Op::SpecConstantTrue, []) => {
            Ok(Literal::Bool(true))
        }
        (Some(Scalar::Bool), Op::ConstantFalse | Op::SpecConstantFalse, []) => {
            Ok(Literal::Bool(false))
        }
        (Some(Scalar::Bool), ..) => Err(invalid("a constant does not suit its type")),
        (Some(scalar), _, &[word]) if scalar.size() == 2 => {
            Ok(Literal::from_bits(scalar, u64::from(word & 0xffff)))
        }
        (Some(scalar), _, &[word]) if scalar.size() == 4 => {
            Ok(Literal::from_bits(scalar, word.into()))
        }
        (Some(scalar), _, &[low, high]) if scalar.size() == 8 => {
            Ok(Literal::from_bits(scalar, u64::from(high) << 32 | u64::from(low)))
        }
        _ => Err(invalid("a constant does not suit its type")),
    }
}
