//! `arrayLength` for one buffer at a time.
//!
//! ```wgsl
//! let length = arrayLength(&lists[i].items);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! var length: u32;
//! loop {
//!   let first = subgroupBroadcastFirst(i);
//!   if first == i { length = arrayLength(&lists[first].items); break; }
//! }
//! ```

use chiaro_ir::{Builtin, CallGraph, Module, Op, Stage, Type, Value};

/// Rewrites each `arrayLength` of a buffer that a marked index picks, in the functions that only
/// compute shaders reach. Other stages may lack subgroups, and in a fragment shader a helper
/// invocation might never get its turn.
pub(crate) fn serialize(module: &mut Module) {
    let others = module.entry_points().filter(|&it| module[it].stage() != Some(Stage::Compute));
    let mut is_spared = vec![false; module.function_count()];
    CallGraph::new(module).reachable(others).iter().for_each(|it| is_spared[it.index()] = true);
    let mut walk = module.walk_all();
    while let Some(inst) = walk.next(module) {
        if walk.function().is_some_and(|function| is_spared[function.index()]) {
            continue;
        }
        let Some((buffers, index, member)) = varying_length(module, inst) else { continue };
        let mut b = module.before(inst);
        let length = b.var("length", Type::U32, None);
        let take_turn = |b: &mut chiaro_ir::Builder| {
            let first = b.named("first", b.builtin(Builtin::SubgroupBroadcastFirst, &[index]));
            b.if_then(b.eq(first, index), |b| {
                // The index is now the same in one subgroup, but the mark is about the whole workgroup.
                let buffer = b.index(buffers, b.builtin(Builtin::NonUniform, &[first]));
                b.store(length, b.builtin(Builtin::ArrayLength, &[b.member(buffer, member)]));
                b.op(Op::Break);
            });
        };
        b.loop_with(take_turn, |_| {});
        module.set_op(inst, Op::Load(length));
    }
}

/// For such a call: the binding array, the index without its mark, and the member that is the array.
fn varying_length(module: &Module, inst: Value) -> Option<(Value, Value, u32)> {
    let argument_of = |wanted, value| {
        matches!(module.op(value), Op::Builtin { function, .. } if function == wanted)
            .then(|| module.first_operand(value))?
    };
    let Op::Member { base: buffer, index: member } =
        module.op(argument_of(Builtin::ArrayLength, inst)?)
    else {
        return None;
    };
    let Op::Index { base: buffers, index: marked } = module.op(buffer) else { return None };
    let index = argument_of(Builtin::NonUniform, marked)?;
    argument_of(Builtin::SubgroupBroadcastFirst, index)
        .is_none()
        .then_some((buffers, index, member))
}
