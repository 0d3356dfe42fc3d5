//! The atomic functions. Invocations take turns, so each is a plain load and store.

use chiaro_eval::{Numbers, compute};
use chiaro_ir::{BinaryOp, Builtin, Literal, Type, Value};

use super::Invocation;
use crate::datum::Datum;
use crate::error::{Result, malformed};
use crate::layout;
use crate::shared::Shared;

impl Invocation<'_> {
    pub(super) fn atomic(
        &mut self,
        shared: &mut Shared,
        function: Builtin,
        args: &[Value],
        ty: Type,
    ) -> Result<Datum> {
        let types = &self.module.types;
        let (&first, rest) = args.split_first().ok_or_else(malformed)?;
        let pointer = self.pointer(shared, first)?;
        // Only `atomicLoad` has no operand.
        let Some(&operand) = rest.last() else { return Ok(self.load(shared, pointer, ty)?.into()) };
        let mut operand = self.numbers(shared, operand)?;
        if operand.ty().is_vector() {
            operand = Literal::U64(operand.bits(0) | operand.bits(1) << 32).into();
        }
        let word = operand.ty();
        let old = if function == Builtin::AtomicStore {
            Vec::new()
        } else {
            self.load(shared, pointer, word)?
        };
        let before = layout::decode(word, &old);
        if function == Builtin::AtomicCompareExchangeWeak {
            let matches = self.numbers(shared, rest[0])? == before;
            if matches {
                self.store(shared, pointer, word, &layout::encode(types, &operand))?;
            }
            return Ok(layout::assemble(types, ty, &[old, vec![matches.into()]]).into());
        }
        let new = updated(function, before, operand)?;
        self.store(shared, pointer, word, &layout::encode(types, &new))?;
        Ok(old.into())
    }
}

/// What a function leaves in memory or in a texel that held `before`.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
pub(super) fn updated(function: Builtin, before: Numbers, operand: Numbers) -> Result<Numbers> {
    use Builtin::*;
    let apply = |op| Ok(compute::binary(op, &before, &operand, before.ty()).value);
    let pick = |function| {
        Ok(compute::builtin(function, &[before, operand], before.ty()).ok_or_else(malformed)?.value)
    };
    match function {
        AtomicAdd | TextureAtomicAdd => apply(BinaryOp::Add),
        AtomicSub => apply(BinaryOp::Subtract),
        AtomicAnd | TextureAtomicAnd => apply(BinaryOp::And),
        AtomicOr | TextureAtomicOr => apply(BinaryOp::Or),
        AtomicXor | TextureAtomicXor => apply(BinaryOp::Xor),
        AtomicMax | AtomicStoreMax | TextureAtomicMax => pick(Max),
        AtomicMin | AtomicStoreMin | TextureAtomicMin => pick(Min),
        AtomicExchange | AtomicStore => Ok(operand),
        _ => Err(malformed()),
    }
}
