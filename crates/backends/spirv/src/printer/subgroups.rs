//! Subgroup and quad functions.

use chiaro_ir::{Builtin, Builtin::*, Type, Value};
use spirv::{Capability, GroupOperation, Op, Scope};

use super::expressions::by_scalar;
use super::{Id, Ids, Printer};

impl Printer<'_> {
    pub(super) fn subgroup(&mut self, function: Builtin, ty: Type, args: &[Value]) -> Option<Id> {
        let (op, capability) = subgroup_opcode(function, ty)?;
        self.need(capability);
        let mut operands = Ids::from_slice(&[self.u32(Scope::Subgroup as u32)]);
        if capability == Capability::GroupNonUniformArithmetic {
            operands.push(group_operation(function) as u32);
        }
        if let Some(&value) = args.first() {
            operands.push(self.id(value));
        }
        // SPIR-V numbers the directions of a swap in this order.
        let swaps = [QuadSwapX, QuadSwapY, QuadSwapDiagonal];
        if let Some(direction) = swaps.iter().position(|&swap| swap == function) {
            operands.push(self.u32(direction as u32));
        } else if let Some(&lane) = args.get(1) {
            operands.push(match self.module.as_u32(lane) {
                Some(lane) => self.u32(lane),
                None => self.convert(Type::U32, lane),
            });
        }
        Some(self.emit(op, ty, &operands))
    }
}

/// Which invocations an arithmetic function combines.
fn group_operation(function: Builtin) -> GroupOperation {
    if matches!(function, SubgroupExclusiveAdd | SubgroupExclusiveMul) {
        GroupOperation::ExclusiveScan
    } else if matches!(function, SubgroupInclusiveAdd | SubgroupInclusiveMul) {
        GroupOperation::InclusiveScan
    } else {
        GroupOperation::Reduce
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
fn subgroup_opcode(function: Builtin, ty: Type) -> Option<(Op, Capability)> {
    use Capability::*;
    let arithmetic = |float, signed, unsigned| {
        (by_scalar(ty, float, signed, unsigned), GroupNonUniformArithmetic)
    };
    Some(match function {
        SubgroupAdd | SubgroupExclusiveAdd | SubgroupInclusiveAdd => {
            arithmetic(Op::GroupNonUniformFAdd, Op::GroupNonUniformIAdd, Op::GroupNonUniformIAdd)
        }
        SubgroupMul | SubgroupExclusiveMul | SubgroupInclusiveMul => {
            arithmetic(Op::GroupNonUniformFMul, Op::GroupNonUniformIMul, Op::GroupNonUniformIMul)
        }
        SubgroupMax => {
            arithmetic(Op::GroupNonUniformFMax, Op::GroupNonUniformSMax, Op::GroupNonUniformUMax)
        }
        SubgroupMin => {
            arithmetic(Op::GroupNonUniformFMin, Op::GroupNonUniformSMin, Op::GroupNonUniformUMin)
        }
        SubgroupAnd => (Op::GroupNonUniformBitwiseAnd, GroupNonUniformArithmetic),
        SubgroupOr => (Op::GroupNonUniformBitwiseOr, GroupNonUniformArithmetic),
        SubgroupXor => (Op::GroupNonUniformBitwiseXor, GroupNonUniformArithmetic),
        SubgroupAll => (Op::GroupNonUniformAll, GroupNonUniformVote),
        SubgroupAny => (Op::GroupNonUniformAny, GroupNonUniformVote),
        SubgroupElect => (Op::GroupNonUniformElect, GroupNonUniform),
        SubgroupBallot => (Op::GroupNonUniformBallot, GroupNonUniformBallot),
        SubgroupBroadcast => (Op::GroupNonUniformBroadcast, GroupNonUniformBallot),
        SubgroupBroadcastFirst => (Op::GroupNonUniformBroadcastFirst, GroupNonUniformBallot),
        SubgroupShuffle => (Op::GroupNonUniformShuffle, GroupNonUniformShuffle),
        SubgroupShuffleXor => (Op::GroupNonUniformShuffleXor, GroupNonUniformShuffle),
        SubgroupShuffleUp => (Op::GroupNonUniformShuffleUp, GroupNonUniformShuffleRelative),
        SubgroupShuffleDown => (Op::GroupNonUniformShuffleDown, GroupNonUniformShuffleRelative),
        QuadBroadcast => (Op::GroupNonUniformQuadBroadcast, GroupNonUniformQuad),
        QuadSwapX | QuadSwapY | QuadSwapDiagonal => {
            (Op::GroupNonUniformQuadSwap, GroupNonUniformQuad)
        }
        _ => return None,
    })
}
