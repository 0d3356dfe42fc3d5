//! The subgroup and quad functions.

use chiaro_eval::{Numbers, compute};
use chiaro_ir::Builtin::{self, *};
use chiaro_ir::{BinaryOp, Op, Type, Value};

use crate::error::{Result, malformed};
use crate::invocation::Invocation;
use crate::shared::Shared;

/// An active invocation's id in its subgroup, and its arguments.
type Lane = (usize, Vec<Numbers>);

/// Runs one instruction for the active lanes, which all wait at it.
pub(crate) fn execute(
    shared: &mut Shared,
    lanes: &mut [Invocation],
    active: &[usize],
    inst: Value,
) -> Result<()> {
    let pipeline = lanes[0].pipeline;
    let module = pipeline.module;
    let Op::Builtin { function, args } = module.op(inst) else { return Err(malformed()) };
    if function == SubgroupBarrier {
        shared.advance_clock(|clock| clock.pass_subgroup_barrier(lanes[0].lane));
        active.iter().for_each(|&id| lanes[id].complete(inst, None));
        return Ok(());
    }
    let mut all = Vec::new();
    for &id in active {
        let args = module.list(args).iter().map(|&arg| lanes[id].numbers(shared, arg));
        all.push((id, args.collect::<Result<Vec<_>>>()?));
    }
    let ty = module.type_of(inst);
    for (at, &id) in active.iter().enumerate() {
        // WGSL leaves the value of an inactive lane open. Here it is zero.
        let result =
            result(function, &all, at, ty).unwrap_or_else(|| Numbers::from_bits(ty, |_| 0));
        lanes[id].complete(inst, Some(pipeline.datum_of(&result)));
    }
    Ok(())
}

/// What the active lane `all[at]` gets. `None` if that is the value of a lane that is not active.
#[expect(
    clippy::wildcard_enum_match_arm,
    reason = "only the subgroup and quad functions come here"
)]
fn result(function: Builtin, all: &[Lane], at: usize, ty: Type) -> Option<Numbers> {
    let (id, args) = (all[at].0, &all[at].1);
    let operand = args.get(1).map_or(0, |operand| operand.bits(0) as usize);
    let of = |id: usize| all.iter().find(|lane| lane.0 == id).map(|lane| lane.1[0]);
    let reduce = |op, lanes: &[Lane]| {
        let identity = Numbers::from_floats(ty, |_| u8::from(op == BinaryOp::Multiply).into());
        let values = lanes.iter().map(|lane| lane.1[0]);
        Some(values.reduce(|a, b| compute::binary(op, &a, &b, ty).value).unwrap_or(identity))
    };
    let extreme = |function| {
        all.iter().try_fold(args[0], |best, lane| {
            Some(compute::builtin(function, &[best, lane.1[0]], ty)?.value)
        })
    };
    match function {
        SubgroupAdd => reduce(BinaryOp::Add, all),
        SubgroupExclusiveAdd => reduce(BinaryOp::Add, &all[..at]),
        SubgroupInclusiveAdd => reduce(BinaryOp::Add, &all[..=at]),
        SubgroupMul => reduce(BinaryOp::Multiply, all),
        SubgroupExclusiveMul => reduce(BinaryOp::Multiply, &all[..at]),
        SubgroupInclusiveMul => reduce(BinaryOp::Multiply, &all[..=at]),
        SubgroupAll | SubgroupAnd => reduce(BinaryOp::And, all),
        SubgroupAny | SubgroupOr => reduce(BinaryOp::Or, all),
        SubgroupXor => reduce(BinaryOp::Xor, all),
        SubgroupMax => extreme(Max),
        SubgroupMin => extreme(Min),
        SubgroupBallot => {
            let mask: u128 =
                all.iter().map(|(id, args)| u128::from(args[0].bits(0) != 0) << id).sum();
            Some(Numbers::from_ints(ty, |word| (mask >> (32 * word)) as i64))
        }
        SubgroupElect => Some(Numbers::from_bits(ty, |_| (at == 0).into())),
        SubgroupBroadcastFirst => of(all[0].0),
        SubgroupBroadcast | SubgroupShuffle => of(operand),
        SubgroupShuffleDown => of(id.checked_add(operand)?),
        SubgroupShuffleUp => of(id.checked_sub(operand)?),
        SubgroupShuffleXor => of(id ^ operand),
        QuadBroadcast => of((id & !3) | (operand & 3)),
        QuadSwapX => of(id ^ 1),
        QuadSwapY => of(id ^ 2),
        QuadSwapDiagonal => of(id ^ 3),
        _ => None,
    }
}
