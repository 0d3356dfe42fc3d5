//! The bits of a ballot that stand for no invocation.

use chiaro_ir::{
    Access, AddressSpace, Builder, Builtin, BuiltinValue, CallGraph, Diagnostic, Function, Module,
    Op, Scalar, Type, Value,
};
use chiaro_transform::at_prologue;

/// The calls of `subgroupBallot`, and the entry points that reach one.
pub(crate) struct Ballots {
    calls: Vec<Value>,
    entries: Vec<Function>,
}

impl Ballots {
    pub(crate) fn find(module: &Module) -> Result<Self, Diagnostic> {
        let (mut calls, mut votes) = (Vec::new(), vec![false; module.function_count()]);
        for function in module.functions() {
            let is_ballot =
                |op| matches!(op, Op::Builtin { function: Builtin::SubgroupBallot, .. });
            let known = calls.len();
            calls.extend(module.descendants_where(module[function].body, is_ballot));
            votes[function.index()] = calls.len() > known;
        }
        let (graph, mut entries) = (CallGraph::new(module), Vec::new());
        for function in graph.reachable(module.entry_points()) {
            votes[function.index()] |= graph.callees(function).iter().any(|it| votes[it.index()]);
            match module[function].stage().filter(|_| votes[function.index()]) {
                Some(stage) if stage.has_subgroups() => entries.push(function),
                Some(stage) => {
                    let error =
                        format!("a {stage} shader has no `subgroup_size` to mask its ballots with");
                    return Err(Diagnostic::error(error).at(module[function].span));
                }
                None => {}
            }
        }
        Ok(Self { calls, entries })
    }

    /// Each entry point works out a mask at its start, and each ballot is cut to it.
    pub(crate) fn mask(self, module: &mut Module) {
        if self.calls.is_empty() {
            return;
        }
        let words = Type::vector(Scalar::U32, 4);
        let ty = words.pointer(AddressSpace::Private, Access::ReadWrite);
        let mask = module.define_global("ballot_mask", ty, None);
        for entry in self.entries {
            let (b, size) = at_prologue(module, entry, |module| {
                module.builtin_input(entry, BuiltinValue::SubgroupSize)
            });
            b.store(mask, low_bits(&b, size));
        }
        for inst in self.calls {
            let op = module.op(inst);
            let b = module.before(inst);
            let masked = b.and(b.push(op, words), b.load(mask));
            module.replace(inst, masked);
        }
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
