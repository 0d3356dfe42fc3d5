//! Subgroup and quad functions. Most are a loop over the active lanes, which is simple rather than
//! fast.

use chiaro_ir::{BinaryOp, Builtin, Builtin::*, Type};

use super::Printer;
use super::builtins::intrinsic;
use super::code::{Code, Operand, flag, int};
use super::expressions::opcodes;
use super::types::by_scalar;

/// This invocation's place in its wave.
pub(super) fn lane(code: &mut Code) -> Operand {
    let low = code.call("i32", "amdgcn.mbcnt.lo", &[int(u32::MAX), int(0)]);
    code.call("i32", "amdgcn.mbcnt.hi", &[int(u32::MAX), low])
}

fn ballot(code: &mut Code, holds: Operand) -> Operand {
    code.call("i64", "amdgcn.ballot.i64", &[holds])
}

fn lowest_lane(code: &mut Code, lanes: &Operand) -> Operand {
    let lowest = code.call_generic("cttz", &[lanes.clone(), flag(true)]);
    code.cast("trunc", &lowest, "i32")
}

fn read_lane(code: &mut Code, value: &Operand, lane: &Operand) -> Operand {
    code.map(value, |code, scalar| code.call_generic("amdgcn.readlane", &[scalar, lane.clone()]))
}

/// Writes a loop over the active lanes. It combines `start` with the value of each lane for which
/// `test`, such as `icmp ult`, holds between the number of that lane and `own`.
fn fold_lanes(
    code: &mut Code,
    value: &Operand,
    start: Operand,
    (test, own): (&str, Operand),
    combine: impl Fn(&mut Code, Operand, Operand) -> Operand,
) -> Operand {
    let (active, [before, body, done]) =
        (ballot(code, flag(true)), [(); 3].map(|()| code.new_label()));
    let (rest, next) = (code.new_value("i64"), code.new_value(&value.ty));
    code.jump(before);
    code.start_block(before);
    code.jump(body);
    code.start_block(body);
    let lanes = code
        .emit("i64", format_args!("phi i64 [{}, {before}], [{}, {body}]", active.text, rest.text));
    let so_far = code.emit(
        &value.ty,
        format_args!("phi {} [{}, {before}], [{}, {body}]", value.ty, start.text, next.text),
    );
    let lane = lowest_lane(code, &lanes);
    let (theirs, counts) = (read_lane(code, value, &lane), code.compare(test, &lane, &own));
    let combined = combine(code, so_far.clone(), theirs);
    code.statement(format_args!("{} = select {counts}, {combined}, {so_far}", next.text));
    let below = code.binary("sub", &lanes, &int(1));
    code.statement(format_args!("{} = and {lanes}, {}", rest.text, below.text));
    let goes_on = code.is_set(&rest);
    code.branch(&goes_on, body, done);
    code.start_block(done);
    next
}

impl Printer<'_> {
    pub(super) fn subgroup(
        &mut self,
        function: Builtin,
        ty: Type,
        operands: &[Operand],
    ) -> Option<Operand> {
        let code = &mut self.code;
        let own = lane(code);
        if matches!(function, SubgroupElect | SubgroupBroadcastFirst) {
            let active = ballot(code, flag(true));
            let first = lowest_lane(code, &active);
            let is_first = code.compare("icmp eq", &own, &first);
            return Some(match operands.first() {
                Some(value) => read_lane(code, value, &first),
                None => code.widen_flag(&is_first),
            });
        }
        let value = operands.first()?;
        let source = match (function, operands.get(1)) {
            (SubgroupBallot, _) => {
                let holds = code.is_set(value);
                let lanes = ballot(code, holds);
                let wide = code.cast("zext", &lanes, "i128");
                return Some(code.cast("bitcast", &wide, "<4 x i32>"));
            }
            (SubgroupBroadcast, Some(id)) => return Some(read_lane(code, value, id)),
            (SubgroupShuffle, Some(id)) => id.clone(),
            (SubgroupShuffleUp, Some(delta)) => code.binary("sub", &own, delta),
            (SubgroupShuffleDown, Some(delta)) => code.binary("add", &own, delta),
            (SubgroupShuffleXor, Some(mask)) => code.binary("xor", &own, mask),
            (QuadBroadcast, Some(id)) => {
                let quad = code.binary("and", &own, &int(!3));
                code.binary("or", &quad, id)
            }
            (QuadSwapX, _) => code.binary("xor", &own, &int(1)),
            (QuadSwapY, _) => code.binary("xor", &own, &int(2)),
            (QuadSwapDiagonal, _) => code.binary("xor", &own, &int(3)),
            _ => return reduction(code, function, ty, value, own),
        };
        Some(fold_lanes(code, value, value.clone(), ("icmp eq", source), |_, _, theirs| theirs))
    }
}

/// A function that combines the values of all lanes, or of those up to `own`.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
fn reduction(
    code: &mut Code,
    function: Builtin,
    ty: Type,
    value: &Operand,
    own: Operand,
) -> Option<Operand> {
    let every = ("icmp uge", int(0));
    let op = match function {
        // Counting a value twice does not change these, so each lane starts from its own.
        SubgroupMin | SubgroupMax => {
            let name = intrinsic(if function == SubgroupMin { Min } else { Max }, ty)?;
            return Some(fold_lanes(code, value, value.clone(), every, |code, a, b| {
                code.call_generic(name, &[a, b])
            }));
        }
        SubgroupAnd | SubgroupAll => {
            return Some(fold_lanes(code, value, value.clone(), every, |code, a, b| {
                code.binary("and", &a, &b)
            }));
        }
        SubgroupOr | SubgroupAny => BinaryOp::Or,
        SubgroupXor => BinaryOp::Xor,
        SubgroupAdd | SubgroupExclusiveAdd | SubgroupInclusiveAdd => BinaryOp::Add,
        SubgroupMul | SubgroupExclusiveMul | SubgroupInclusiveMul => BinaryOp::Multiply,
        _ => return None,
    };
    let lanes = match function {
        SubgroupExclusiveAdd | SubgroupExclusiveMul => ("icmp ult", own),
        SubgroupInclusiveAdd | SubgroupInclusiveMul => ("icmp ule", own),
        _ => every,
    };
    let neutral = Operand::new(
        value.shape().1,
        format!("{}{}", u8::from(op == BinaryOp::Multiply), if ty.is_float() { ".0" } else { "" }),
    );
    let start = code.gather(&vec![neutral; ty.width() as usize]);
    Some(fold_lanes(code, value, start, lanes, |code, a, b| {
        code.binary(by_scalar(ty, opcodes(op)), &a, &b)
    }))
}
