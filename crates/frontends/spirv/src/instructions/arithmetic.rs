//! Operations on numbers and booleans, with SPIR-V's meaning.

use chiaro_ir::{BinaryOp, Builtin, Op as Ir, Type, UnaryOp, Value};
use rspirv::spirv::Op;

use super::formulas;
use crate::reader::Reader;
use crate::refusal::{Result, require};
use crate::values::{Values, signed, unsigned};

/// How an instruction reads its integer operands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    /// They are no integers, or have the right types as they are.
    AsIs,
    /// Signedness makes no difference, so they all take that of the first.
    Alike,
    Signed,
    Unsigned,
}

fn binary_operator(op: Op) -> Option<(BinaryOp, Reading)> {
    use {BinaryOp::*, Op as Spirv, Reading::*};
    Some(match op {
        Spirv::FAdd => (Add, AsIs),
        Spirv::FSub => (Subtract, AsIs),
        Spirv::FMul
        | Spirv::VectorTimesScalar
        | Spirv::MatrixTimesScalar
        | Spirv::VectorTimesMatrix
        | Spirv::MatrixTimesVector
        | Spirv::MatrixTimesMatrix => (Multiply, AsIs),
        Spirv::FDiv => (Divide, AsIs),
        Spirv::FRem => (Remainder, AsIs),
        Spirv::IAdd => (Add, Alike),
        Spirv::ISub => (Subtract, Alike),
        Spirv::IMul => (Multiply, Alike),
        Spirv::SDiv => (Divide, Signed),
        Spirv::UDiv => (Divide, Unsigned),
        Spirv::SRem => (Remainder, Signed),
        Spirv::UMod => (Remainder, Unsigned),
        Spirv::BitwiseAnd => (And, Alike),
        Spirv::BitwiseOr => (Or, Alike),
        Spirv::BitwiseXor => (Xor, Alike),
        Spirv::LogicalAnd => (And, AsIs),
        Spirv::LogicalOr => (Or, AsIs),
        Spirv::LogicalEqual | Spirv::FOrdEqual => (Equal, AsIs),
        Spirv::LogicalNotEqual => (NotEqual, AsIs),
        Spirv::IEqual => (Equal, Alike),
        Spirv::INotEqual => (NotEqual, Alike),
        Spirv::FOrdLessThan => (Less, AsIs),
        Spirv::FOrdLessThanEqual => (LessEqual, AsIs),
        Spirv::FOrdGreaterThan => (Greater, AsIs),
        Spirv::FOrdGreaterThanEqual => (GreaterEqual, AsIs),
        Spirv::SLessThan => (Less, Signed),
        Spirv::SLessThanEqual => (LessEqual, Signed),
        Spirv::SGreaterThan => (Greater, Signed),
        Spirv::SGreaterThanEqual => (GreaterEqual, Signed),
        Spirv::ULessThan => (Less, Unsigned),
        Spirv::ULessThanEqual => (LessEqual, Unsigned),
        Spirv::UGreaterThan => (Greater, Unsigned),
        Spirv::UGreaterThanEqual => (GreaterEqual, Unsigned),
        _ => return None,
    })
}

/// For a comparison that is true of a NaN, the one that is its negation.
fn ordered_opposite(op: Op) -> Option<Op> {
    Some(match op {
        Op::FUnordEqual => Op::FOrdNotEqual,
        // Some WGSL compilers take `!=` to be false of a NaN.
        Op::FUnordNotEqual => Op::FOrdEqual,
        Op::FUnordLessThan => Op::FOrdGreaterThanEqual,
        Op::FUnordLessThanEqual => Op::FOrdGreaterThan,
        Op::FUnordGreaterThan => Op::FOrdLessThanEqual,
        Op::FUnordGreaterThanEqual => Op::FOrdLessThan,
        _ => return None,
    })
}

fn same_builtin(op: Op) -> Option<Builtin> {
    Some(match op {
        Op::Dot => Builtin::Dot,
        Op::Transpose => Builtin::Transpose,
        Op::Any => Builtin::Any,
        Op::All => Builtin::All,
        Op::BitReverse => Builtin::ReverseBits,
        Op::QuantizeToF16 => Builtin::QuantizeToF16,
        Op::DPdx => Builtin::Dpdx,
        Op::DPdy => Builtin::Dpdy,
        Op::Fwidth => Builtin::Fwidth,
        Op::DPdxFine => Builtin::DpdxFine,
        Op::DPdyFine => Builtin::DpdyFine,
        Op::FwidthFine => Builtin::FwidthFine,
        Op::DPdxCoarse => Builtin::DpdxCoarse,
        Op::DPdyCoarse => Builtin::DpdyCoarse,
        Op::FwidthCoarse => Builtin::FwidthCoarse,
        _ => return None,
    })
}

impl Reader<'_> {
    /// The result of an instruction that touches no memory. It may have the wrong signedness.
    pub(crate) fn operation(&mut self, op: Op, ty: Type, operands: &[u32]) -> Result<Value> {
        use {Op::*, Reading::*};
        if let Some((op, reading)) = binary_operator(op) {
            let [left, right] = self.read_as(reading, operands)?;
            let result = op.result(self.module.type_of(left), self.module.type_of(right));
            return Ok(self.push(Ir::Binary { op, left, right }, result.unwrap_or(Type::VOID)));
        }
        if let Some(function) = same_builtin(op) {
            let args = self.all_values(operands)?;
            return self.builtin(function, &args);
        }
        if let Some(opposite) = ordered_opposite(op) {
            let value = self.operation(opposite, ty, operands)?;
            return Ok(self.b().not(value));
        }
        match op {
            FNegate => self.unary(UnaryOp::Negate, AsIs, operands),
            SNegate => self.unary(UnaryOp::Negate, Signed, operands),
            Not => self.unary(UnaryOp::Complement, AsIs, operands),
            LogicalNot => self.unary(UnaryOp::Not, AsIs, operands),
            ConvertFToS => self.convert(AsIs, signed(ty), operands),
            ConvertFToU => self.convert(AsIs, unsigned(ty), operands),
            ConvertSToF => self.convert(Signed, ty, operands),
            ConvertUToF => self.convert(Unsigned, ty, operands),
            SConvert => self.convert(Signed, signed(ty), operands),
            UConvert => self.convert(Unsigned, unsigned(ty), operands),
            FConvert => self.convert(AsIs, ty, operands),
            Bitcast => {
                let [value] = self.values(operands)?;
                self.bitcast_value(value, ty)
            }
            ShiftLeftLogical => self.shift(BinaryOp::ShiftLeft, AsIs, operands),
            ShiftRightLogical => self.shift(BinaryOp::ShiftRight, Unsigned, operands),
            ShiftRightArithmetic => self.shift(BinaryOp::ShiftRight, Signed, operands),
            Select => self.select(ty, operands),
            FOrdNotEqual => self.formula(AsIs, operands, formulas::is_less_or_greater),
            SMod => self.formula(Signed, operands, formulas::signed_modulo),
            FMod => self.formula(AsIs, operands, formulas::float_modulo),
            IsNan => self.formula(AsIs, operands, formulas::is_nan),
            IsInf => self.formula(AsIs, operands, formulas::is_infinite),
            OuterProduct => self.formula(AsIs, operands, formulas::outer_product),
            IAddCarry | ISubBorrow | UMulExtended | SMulExtended => self.wide(op, ty, operands),
            BitCount => {
                let [value] = self.values(operands)?;
                let count = self.builtin(Builtin::CountOneBits, &[value])?;
                self.checked_conversion(count, ty)
            }
            BitFieldInsert => self.bit_field::<2>(Builtin::InsertBits, Alike, operands),
            BitFieldSExtract => self.bit_field::<1>(Builtin::ExtractBits, Signed, operands),
            BitFieldUExtract => self.bit_field::<1>(Builtin::ExtractBits, Unsigned, operands),
            SDot => self.integer_dot([Signed, Signed], ty, operands),
            UDot => self.integer_dot([Unsigned, Unsigned], ty, operands),
            SUDot => self.integer_dot([Signed, Unsigned], ty, operands),
            _ => self.composite_operation(op, ty, operands),
        }
    }

    /// The values of the first operands, with the signedness that the instruction means.
    pub(super) fn read_as<const N: usize>(
        &mut self,
        reading: Reading,
        operands: &[u32],
    ) -> Result<[Value; N]> {
        let mut values = self.values::<N>(operands)?;
        self.reinterpret(reading, &mut values)?;
        Ok(values)
    }

    pub(super) fn reinterpret(&mut self, reading: Reading, values: &mut [Value]) -> Result {
        if reading == Reading::AsIs {
            return Ok(());
        }
        // A constant is the better one to convert.
        let leader = values.iter().find(|&&it| !self.module.is_constant(it)).or(values.first());
        let Some(ty) = leader.map(|&it| self.module.type_of(it)) else { return Ok(()) };
        for value in values {
            *value = match reading {
                Reading::AsIs | Reading::Alike => self.cast(*value, ty)?,
                Reading::Signed => self.signed(*value)?,
                Reading::Unsigned => self.unsigned(*value)?,
            };
        }
        Ok(())
    }

    fn formula<const N: usize>(
        &mut self,
        reading: Reading,
        operands: &[u32],
        build: fn(&chiaro_ir::Builder, [Value; N]) -> Value,
    ) -> Result<Value> {
        let values = self.read_as(reading, operands)?;
        require(
            values.iter().all(|&it| self.module.type_of(it).width() > 0),
            "an operand is no number",
        )?;
        Ok(build(&self.b(), values))
    }

    fn unary(&mut self, op: UnaryOp, reading: Reading, operands: &[u32]) -> Result<Value> {
        let [value] = self.read_as(reading, operands)?;
        Ok(self.b().unary(op, value))
    }

    fn convert(&mut self, reading: Reading, ty: Type, operands: &[u32]) -> Result<Value> {
        let [value] = self.read_as(reading, operands)?;
        self.checked_conversion(value, ty)
    }

    pub(super) fn checked_conversion(&mut self, value: Value, ty: Type) -> Result<Value> {
        let own = self.module.type_of(value);
        require(
            ty.scalar().is_some_and(|it| own.with_scalar(it) == ty),
            "a conversion changes the shape",
        )?;
        Ok(self.b().convert(ty, value))
    }

    pub(super) fn bitcast_value(&mut self, value: Value, ty: Type) -> Result<Value> {
        let (own, types) = (self.module.type_of(value), &self.module.types);
        if own.is_integer() && ty.is_integer() && own.width() == ty.width() {
            return Ok(value);
        }
        let is_numeric = |ty: Type| ty.width() > 0 && (ty.is_integer() || ty.is_float());
        require(
            is_numeric(own) && is_numeric(ty) && types.size(own) == types.size(ty),
            "a bitcast changes the size",
        )?;
        Ok(self.b().bitcast(ty, value))
    }

    fn shift(&mut self, op: BinaryOp, reading: Reading, operands: &[u32]) -> Result<Value> {
        let [mut value, count] = self.values(operands)?;
        self.reinterpret(reading, std::slice::from_mut(&mut value))?;
        let count = self.count(count)?;
        Ok(self.b().binary(op, value, count))
    }

    fn select(&mut self, ty: Type, operands: &[u32]) -> Result<Value> {
        let [condition, accept, reject] = self.values(operands)?;
        if ty.width() > 0 {
            return self.builtin(Builtin::Select, &[reject, accept, condition]);
        }
        // WGSL's `select` takes only scalars and vectors.
        let (condition, accept, reject) =
            (self.cast(condition, Type::BOOL)?, self.cast(accept, ty)?, self.cast(reject, ty)?);
        let mut b = self.b();
        let chosen = b.var("chosen", ty, Some(reject));
        b.if_then(condition, |b| _ = b.store(chosen, accept));
        Ok(b.op(Ir::Load(chosen)))
    }

    /// The instructions whose results are a low and a high part.
    fn wide(&mut self, op: Op, ty: Type, operands: &[u32]) -> Result<Value> {
        let [left, right] = self.read_as(Reading::Unsigned, operands)?;
        let own = self.module.type_of(left);
        self.cast(right, own)?;
        let b = self.b();
        let parts = match op {
            Op::IAddCarry => {
                let sum = b.add(left, right);
                [sum, b.convert(own, b.lt(sum, left))]
            }
            Op::ISubBorrow => [b.sub(left, right), b.convert(own, b.lt(left, right))],
            _ => {
                let (low, args) = (b.mul(left, right), [("a", left), ("b", right)]);
                let high =
                    self.call_helper(("multiply_high", None), &args, own, |reader, params| {
                        Ok(Some(formulas::high_product(&reader.b(), [params[0], params[1]])))
                    })?;
                let is_signed = op == Op::SMulExtended;
                [
                    low,
                    if is_signed {
                        formulas::signed_high(&self.b(), high, [left, right])
                    } else {
                        high
                    },
                ]
            }
        };
        let member = self.module.types.part(ty, 0).unwrap_or(Type::VOID);
        let parts =
            parts.into_iter().map(|part| self.cast(part, member)).collect::<Result<Values>>()?;
        self.construct(ty, &parts)
    }

    /// `N` operands, and then an offset and a count.
    fn bit_field<const N: usize>(
        &mut self,
        function: Builtin,
        reading: Reading,
        operands: &[u32],
    ) -> Result<Value> {
        let mut args = Values::from_slice(&self.read_as::<N>(reading, operands)?);
        for value in self.values::<2>(&operands[N..])? {
            args.push(self.count(value)?);
        }
        self.builtin(function, &args)
    }

    fn integer_dot(&mut self, readings: [Reading; 2], ty: Type, operands: &[u32]) -> Result<Value> {
        let mut vectors = self.values::<2>(operands)?;
        let is_packed = self.module.type_of(vectors[0]).is_scalar();
        if is_packed {
            self.reinterpret(Reading::Unsigned, &mut vectors)?;
            if readings[0] == readings[1] && self.module.types.size(ty) == 4 {
                let is_signed = readings[0] == Reading::Signed;
                return self.builtin(
                    if is_signed { Builtin::Dot4I8Packed } else { Builtin::Dot4U8Packed },
                    &vectors,
                );
            }
        }
        for (vector, reading) in vectors.iter_mut().zip(readings) {
            if is_packed {
                let unpack = if reading == Reading::Signed {
                    Builtin::Unpack4xI8
                } else {
                    Builtin::Unpack4xU8
                };
                *vector = self.builtin(unpack, &[*vector])?;
            }
            self.reinterpret(reading, std::slice::from_mut(vector))?;
            let wide = ty.with_width(self.module.type_of(*vector).width());
            let extended = if reading == Reading::Signed { signed(wide) } else { unsigned(wide) };
            let extended = self.checked_conversion(*vector, extended)?;
            *vector = self.cast(extended, wide)?;
        }
        self.builtin(Builtin::Dot, &vectors)
    }
}
