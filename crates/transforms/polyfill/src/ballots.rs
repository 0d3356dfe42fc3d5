//! The bits of a ballot that stand for no invocation.

use chiaro_ir::{
    Access, AddressSpace, Builder, Builtin, BuiltinValue, CallGraph, Module, Op, Scalar, Type,
    Value,
};
use chiaro_transform::at_prologue;

/// Each entry point that takes a ballot works out a mask at its start, and each ballot is cut to
/// it.
pub(crate) fn mask(module: &mut Module) {
    let (mut ballots, mut votes) = (Vec::new(), vec![false; module.function_count()]);
    let mut walk = module.walk_all();
    while let Some(inst) = walk.next(module) {
        if let Op::Builtin { function: Builtin::SubgroupBallot, .. } = module.op(inst)
            && let Some(function) = walk.function()
        {
            ballots.push(inst);
            votes[function.index()] = true;
        }
    }
    if ballots.is_empty() {
        return;
    }
    let (graph, words) = (CallGraph::new(module), Type::vector(Scalar::U32, 4));
    let ty = words.pointer(AddressSpace::Private, Access::ReadWrite);
    let mask = module.define_global("ballot_mask", ty, None);
    for function in graph.reachable(module.entry_points()) {
        votes[function.index()] |= graph.callees(function).iter().any(|it| votes[it.index()]);
        if votes[function.index()] && module[function].entry_point.is_some() {
            let (b, size) = at_prologue(module, function, |module| {
                module.builtin_input(function, BuiltinValue::SubgroupSize)
            });
            b.store(mask, low_bits(&b, size));
        }
    }
    for inst in ballots {
        let op = module.op(inst);
        let b = module.before(inst);
        let masked = b.and(b.push(op, words), b.load(mask));
        module.replace(inst, masked);
    }
}

/// Four words whose first `count` bits are set.
fn low_bits(b: &Builder, count: Value) -> Value {
    let ty = Type::vector(Scalar::U32, 4);
    let starts = b.construct(ty, &[0, 32, 64, 96].map(|bit| b.u32(bit)));
    let widths = b.min(b.sub(b.max(b.splat(4, count), starts), starts), b.number(ty, 32));
    let partial = b.sub(b.shl(b.number(ty, 1), b.and(widths, b.number(ty, 31))), b.number(ty, 1));
    b.select(partial, b.number(ty, u32::MAX), b.eq(widths, b.number(ty, 32)))
}
