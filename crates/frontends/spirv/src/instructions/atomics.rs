//! Atomic instructions. [`Uses`](crate::uses::Uses) has made atomics of the integers that they work on.

use chiaro_ir::{Builtin, Op as Ir, Type, TypeKind, Value};
use rspirv::spirv::Op;

use super::Place;
use super::barriers::orders_memory;
use crate::binary::{Id, Inst, first, split};
use crate::reader::Reader;
use crate::refusal::{Result, invalid, unsupported};
use crate::values::{signed, unsigned};

/// Whether this is an atomic instruction with a result.
pub(crate) fn is_atomic(op: Op) -> bool {
    op != Op::AtomicStore
        && ((Op::AtomicLoad..=Op::AtomicXor).contains(&op) || op == Op::AtomicFAddEXT)
}

/// The function for memory, that for a texture, and the type in which it compares.
fn functions(op: Op, ty: Type) -> (Builtin, Option<Builtin>, Type) {
    use Builtin::*;
    match op {
        Op::AtomicSMin => (AtomicMin, Some(TextureAtomicMin), signed(ty)),
        Op::AtomicUMin => (AtomicMin, Some(TextureAtomicMin), unsigned(ty)),
        Op::AtomicSMax => (AtomicMax, Some(TextureAtomicMax), signed(ty)),
        Op::AtomicUMax => (AtomicMax, Some(TextureAtomicMax), unsigned(ty)),
        Op::AtomicAnd => (AtomicAnd, Some(TextureAtomicAnd), ty),
        Op::AtomicOr => (AtomicOr, Some(TextureAtomicOr), ty),
        Op::AtomicXor => (AtomicXor, Some(TextureAtomicXor), ty),
        Op::AtomicISub | Op::AtomicIDecrement => (AtomicSub, None, ty),
        Op::AtomicExchange => (AtomicExchange, None, ty),
        _ => (AtomicAdd, Some(TextureAtomicAdd), ty),
    }
}

impl Reader<'_> {
    pub(super) fn atomic(&mut self, inst: Inst) -> Result {
        let (result, operands) = inst.operands.split_at(if inst.op == Op::AtomicStore {
            0
        } else {
            2.min(inst.operands.len())
        });
        let ([pointer, _, semantics], rest) = split(operands)?;
        if orders_memory(self.outline.literal(semantics)?) {
            return Err(unsupported("an atomic operation that acquires or releases other memory"));
        }
        let place = self.place(pointer)?;
        let &[ty, id] = result else {
            let [value] = self.values(rest)?;
            return self.write(place, value);
        };
        let ty = self.data_type(ty)?;
        let old = match (inst.op, place) {
            (_, Place::Texel { texture, coordinates }) => {
                return self.texel_atomic(inst.op, id, [texture, coordinates], ty, rest);
            }
            (Op::AtomicLoad, _) => self.read(place, ty)?,
            (op, Place::Memory { pointer, .. }) if self.is_atomic_of(pointer, ty) => match op {
                Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak => {
                    let [value, expected] = self.values(split::<1>(rest)?.1)?;
                    let (value, expected) = (self.cast(value, ty)?, self.cast(expected, ty)?);
                    self.compare_exchange(pointer, expected, value)?
                }
                _ => self.modify(op, pointer, ty, rest)?,
            },
            _ => return Err(invalid("an atomic operation is on memory that cannot have one")),
        };
        self.define_as(id, old, ty)
    }

    fn is_atomic_of(&self, pointer: Value, ty: Type) -> bool {
        matches!(self.module.types.kind(self.module.type_of(pointer).pointee()), TypeKind::Atomic(it) if Type::of(it) == ty)
    }

    fn operand_of(&mut self, op: Op, ty: Type, operands: &[u32]) -> Result<Value> {
        match op {
            Op::AtomicIIncrement | Op::AtomicIDecrement => Ok(self.b().number(ty, 1)),
            _ => self.value_as(first::<1>(operands)?[0], ty),
        }
    }

    fn modify(&mut self, op: Op, pointer: Value, ty: Type, operands: &[u32]) -> Result<Value> {
        let (operand, (function, _, compared)) =
            (self.operand_of(op, ty, operands)?, functions(op, ty));
        if compared == ty {
            return self.builtin(function, &[pointer, operand]);
        }
        // The IR compares as the atomic's own type says, so the other way takes a loop.
        let pick = if function == Builtin::AtomicMin { Builtin::Min } else { Builtin::Max };
        let mut b = self.b();
        let old = b.var("old", ty, None);
        let body = |b: &mut chiaro_ir::Builder| {
            let seen = b.builtin(Builtin::AtomicLoad, &[pointer]);
            let new =
                b.convert(ty, b.builtin(pick, &[seen, operand].map(|it| b.convert(compared, it))));
            let outcome = b.builtin(Builtin::AtomicCompareExchangeWeak, &[pointer, seen, new]);
            b.store(old, seen);
            b.if_then(b.member(outcome, 1), |b| _ = b.op(Ir::Break));
        };
        b.loop_with(body, |_| {});
        Ok(b.load(old))
    }

    /// SPIR-V's exchange fails only if the values differ. WGSL's may also fail for no reason.
    fn compare_exchange(&mut self, pointer: Value, expected: Value, value: Value) -> Result<Value> {
        let mut b = self.b();
        let old = b.var("old", b.type_of(value), None);
        let body = |b: &mut chiaro_ir::Builder| {
            let outcome = b.named(
                "outcome",
                b.builtin(Builtin::AtomicCompareExchangeWeak, &[pointer, expected, value]),
            );
            b.store(old, b.member(outcome, 0));
            let is_settled = b.or(b.member(outcome, 1), b.ne(b.member(outcome, 0), expected));
            b.if_then(is_settled, |b| _ = b.op(Ir::Break));
        };
        b.loop_with(body, |_| {});
        Ok(b.load(old))
    }

    fn texel_atomic(
        &mut self,
        op: Op,
        id: Id,
        [texture, coordinates]: [Value; 2],
        ty: Type,
        operands: &[u32],
    ) -> Result {
        let is_plain = !matches!(
            op,
            Op::AtomicLoad
                | Op::AtomicCompareExchange
                | Op::AtomicCompareExchangeWeak
                | Op::AtomicFAddEXT
        );
        let function = match functions(op, ty) {
            (_, Some(function), compared) if is_plain && compared == ty => function,
            _ => return Err(unsupported(format_args!("`Op{op:?}` on this texture"))),
        };
        let mut args = self.texel_arguments(texture, coordinates, None)?;
        args.push(self.operand_of(op, ty, operands)?);
        self.b().builtin(function, &args);
        self.refuse_uses(id, unsupported("the result of an atomic operation on a texture"))
    }
}
