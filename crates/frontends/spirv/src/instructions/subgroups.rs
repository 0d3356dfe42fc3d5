//! The `OpGroupNonUniform` instructions.

use chiaro_ir::{Builder, Builtin, Scalar, Type, UnaryOp, Value};
use rspirv::spirv::{GroupOperation, Op, Scope};

use super::arithmetic::Reading;
use crate::binary::{split, unknown};
use crate::reader::Reader;
use crate::refusal::{Result, decode, invalid, require, unsupported};
use crate::uses::Input;

const BALLOT: Type = Type::vector(Scalar::U32, 4);
/// WGSL's largest subgroup.
const MAX_LANES: u32 = 128;

/// The first lane of each word of a ballot.
fn first_lanes(b: &Builder) -> Value {
    b.construct(BALLOT, &[0, 32, 64, 96].map(|it| b.u32(it)))
}

/// The function that reduces, and how it reads its operand.
fn reduction(op: Op) -> Option<(Builtin, Reading)> {
    use {Builtin::*, Op::*, Reading::*};
    Some(match op {
        GroupNonUniformIAdd | GroupNonUniformFAdd => (SubgroupAdd, AsIs),
        GroupNonUniformIMul | GroupNonUniformFMul => (SubgroupMul, AsIs),
        GroupNonUniformSMin => (SubgroupMin, Signed),
        GroupNonUniformUMin => (SubgroupMin, Unsigned),
        GroupNonUniformFMin => (SubgroupMin, AsIs),
        GroupNonUniformSMax => (SubgroupMax, Signed),
        GroupNonUniformUMax => (SubgroupMax, Unsigned),
        GroupNonUniformFMax => (SubgroupMax, AsIs),
        GroupNonUniformBitwiseAnd | GroupNonUniformLogicalAnd => (SubgroupAnd, AsIs),
        GroupNonUniformBitwiseOr | GroupNonUniformLogicalOr => (SubgroupOr, AsIs),
        GroupNonUniformBitwiseXor | GroupNonUniformLogicalXor => (SubgroupXor, AsIs),
        _ => return None,
    })
}

impl Reader<'_> {
    pub(super) fn subgroup(&mut self, op: Op, ty: Type, operands: &[u32]) -> Result<Value> {
        use {Builtin::*, Op::*};
        let ([scope], operands) = split(operands)?;
        require(
            self.outline.literal(scope)? == Scope::Subgroup as u32,
            "the scope must be the subgroup",
        )?;
        if let Some((function, reading)) = reduction(op) {
            return self.reduce(op, function, reading, operands);
        }
        if (GroupNonUniformInverseBallot..=GroupNonUniformBallotFindMSB).contains(&op) {
            let value = self.ballot_operation(op, operands)?;
            return self.checked_conversion(value, ty);
        }
        if op == GroupNonUniformElect {
            return self.builtin(SubgroupElect, &[]);
        }
        let ([value], lane) = split(operands)?;
        let value = self.value(value)?;
        let lane =
            lane.first().map(|&lane| self.value(lane).and_then(|it| self.count(it))).transpose()?;
        let number = lane.and_then(|lane| self.module.as_u32(lane));
        match (op, number) {
            (GroupNonUniformAll, _) => self.builtin(SubgroupAll, &[value]),
            (GroupNonUniformAny, _) => self.builtin(SubgroupAny, &[value]),
            (GroupNonUniformBallot, _) => self.builtin(SubgroupBallot, &[value]),
            (GroupNonUniformAllEqual, _) => {
                let (first, b) = (self.on_numbers(SubgroupBroadcastFirst, value, None)?, self.b());
                Ok(b.builtin(SubgroupAll, &[b.builtin(Builtin::All, &[b.eq(value, first)])]))
            }
            (GroupNonUniformBroadcastFirst, _) => {
                self.on_numbers(SubgroupBroadcastFirst, value, None)
            }
            (GroupNonUniformBroadcast, Some(..MAX_LANES)) => {
                self.on_numbers(SubgroupBroadcast, value, lane)
            }
            (GroupNonUniformBroadcast | GroupNonUniformShuffle, _) => {
                self.on_numbers(SubgroupShuffle, value, lane)
            }
            (GroupNonUniformShuffleXor, _) => self.on_numbers(SubgroupShuffleXor, value, lane),
            (GroupNonUniformShuffleUp, _) => self.on_numbers(SubgroupShuffleUp, value, lane),
            (GroupNonUniformShuffleDown, _) => self.on_numbers(SubgroupShuffleDown, value, lane),
            (GroupNonUniformQuadBroadcast, Some(..4)) => {
                self.on_numbers(QuadBroadcast, value, lane)
            }
            (GroupNonUniformQuadBroadcast, _) => {
                Err(unsupported("a quad broadcast whose index is no constant"))
            }
            (GroupNonUniformQuadSwap, Some(0)) => self.on_numbers(QuadSwapX, value, None),
            (GroupNonUniformQuadSwap, Some(1)) => self.on_numbers(QuadSwapY, value, None),
            (GroupNonUniformQuadSwap, Some(2)) => self.on_numbers(QuadSwapDiagonal, value, None),
            (GroupNonUniformQuadSwap, _) => Err(invalid("a quad has no such direction")),
            _ => Err(unknown(op)),
        }
    }

    /// Calls a function that takes no booleans. Those go through it as integers.
    fn on_numbers(
        &mut self,
        function: Builtin,
        value: Value,
        lane: Option<Value>,
    ) -> Result<Value> {
        let ty = self.module.type_of(value);
        let is_bool = ty.scalar() == Some(Scalar::Bool);
        let number =
            if is_bool { self.b().convert(ty.with_scalar(Scalar::U32), value) } else { value };
        let args: Vec<_> = std::iter::once(number).chain(lane).collect();
        let result = self.builtin(function, &args)?;
        Ok(self.b().convert(ty, result))
    }

    fn reduce(
        &mut self,
        op: Op,
        function: Builtin,
        reading: Reading,
        operands: &[u32],
    ) -> Result<Value> {
        use {Builtin::*, GroupOperation::*};
        let ([operation], operands) = split(operands)?;
        let [value] = self.read_as(reading, operands)?;
        let function =
            match (decode(GroupOperation::from_u32, operation, "group operation")?, function) {
                (Reduce, _) => function,
                (InclusiveScan, SubgroupAdd) => SubgroupInclusiveAdd,
                (ExclusiveScan, SubgroupAdd) => SubgroupExclusiveAdd,
                (InclusiveScan, SubgroupMul) => SubgroupInclusiveMul,
                (ExclusiveScan, SubgroupMul) => SubgroupExclusiveMul,
                (operation, _) => {
                    return Err(unsupported(format_args!("`{operation:?}` on `Op{op:?}`")));
                }
            };
        self.on_numbers(function, value, None)
    }

    fn ballot_operation(&mut self, op: Op, mut operands: &[u32]) -> Result<Value> {
        let mut operation = GroupOperation::Reduce;
        if let (Op::GroupNonUniformBallotBitCount, [word, rest @ ..]) = (op, operands) {
            (operation, operands) =
                (decode(GroupOperation::from_u32, *word, "group operation")?, rest);
        }
        let ([ballot], index) = split(operands)?;
        let ballot = self.value_as(ballot, BALLOT)?;
        if let Op::GroupNonUniformInverseBallot | Op::GroupNonUniformBallotBitExtract = op {
            let lane = match index.first() {
                Some(&index) => self.value(index).and_then(|it| self.count(it))?,
                None => self.input(Input::Lane)?,
            };
            let b = self.b();
            let word = b.index(ballot, b.div(lane, b.u32(32)));
            return Ok(b.ne(b.and(b.shr(word, b.rem(lane, b.u32(32))), b.u32(1)), b.u32(0)));
        }
        // Only the bits of the subgroup's own invocations count.
        let end = match operation {
            GroupOperation::Reduce => self.input(Input::LaneCount)?,
            GroupOperation::ExclusiveScan => self.input(Input::Lane)?,
            GroupOperation::InclusiveScan => {
                let (lane, b) = (self.input(Input::Lane)?, self.b());
                b.add(lane, b.u32(1))
            }
            _ => return Err(invalid("a count of bits cannot have this group operation")),
        };
        let (below, b) = (self.lanes_below(end)?, self.b());
        let bits = b.and(ballot, below);
        let starts = first_lanes(&b);
        let fold = |function, vector| {
            (1..4).fold(b.member(vector, 0), |all, at| {
                b.builtin(function, &[all, b.member(vector, at)])
            })
        };
        let found = |search, none: u32| {
            b.select(
                b.add(b.builtin(search, &[bits]), starts),
                b.number(BALLOT, none),
                b.eq(bits, b.zero(BALLOT)),
            )
        };
        Ok(match op {
            Op::GroupNonUniformBallotFindLSB => {
                fold(Builtin::Min, found(Builtin::FirstTrailingBit, MAX_LANES))
            }
            Op::GroupNonUniformBallotFindMSB => {
                fold(Builtin::Max, found(Builtin::FirstLeadingBit, 0))
            }
            _ => b.builtin(
                Builtin::Dot,
                &[b.builtin(Builtin::CountOneBits, &[bits]), b.number(BALLOT, 1)],
            ),
        })
    }

    /// A ballot with the bits of all invocations below `end`.
    pub(crate) fn lanes_below(&mut self, end: Value) -> Result<Value> {
        self.call_helper(("lanes_below", None), &[("end", end)], BALLOT, |reader, params| {
            let b = reader.b();
            let (end, starts) = (b.splat(4, params[0]), first_lanes(&b));
            let count = b.named("count", b.sub(b.max(end, starts), starts));
            let all = b.number(BALLOT, u32::MAX);
            let some = b.unary(UnaryOp::Complement, b.shl(all, count));
            Ok(Some(b.select(some, all, b.ge(count, b.number(BALLOT, 32)))))
        })
    }
}
