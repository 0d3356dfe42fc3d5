//! Values that nothing uses, and variables that nothing reads.

use chiaro_ir::{AddressSpace, Block, Effect, Module, Op, Type, Value};

use crate::copies::is_copy;
use crate::survey::Survey;

/// Removes what is unused among a function's instructions, and counts the uses of the rest. The result
/// says whether a load of a variable has several.
pub(crate) fn remove(
    module: &mut Module,
    body: Block,
    order: &[Value],
    survey: &mut Survey,
    uses: &mut Vec<u32>,
) -> bool {
    uses.resize(module.value_count(), 0);
    let (mut has_copies, mut dropped) = (false, Vec::new());
    // Going backwards, an instruction comes after all its uses.
    for &inst in order.iter().rev() {
        let count = uses[inst.index()];
        if count > 0 || (module.is_placed(inst) && has_effect(module, inst, survey)) {
            module.for_each_operand(inst, |operand| uses[operand.index()] += 1);
            has_copies |=
                count > 1 && matches!(module.op(inst), Op::Load(it) if is_copy(module, inst, it));
        } else if module.is_placed(inst) {
            module
                .for_each_operand(inst, |it| dropped.extend(is_resource(module, it).then_some(it)));
            if let Op::Load(pointer) = module.op(inst) {
                survey.forget_load(pointer);
            }
            module.remove(inst);
        }
    }
    keep_named(module, body, dropped);
    has_copies
}

/// WebGPU derives a pipeline's layout from the resources that are named, so each stays named.
fn keep_named(module: &mut Module, body: Block, mut resources: Vec<Value>) {
    if resources.is_empty() {
        return;
    }
    resources.sort_unstable();
    resources.dedup();
    let mut is_named = vec![false; resources.len()];
    module.for_each_descendant(body, |module, inst| {
        module.for_each_operand(inst, |it| {
            resources.binary_search(&it).into_iter().for_each(|at| is_named[at] = true)
        });
    });
    for (resource, _) in resources.into_iter().zip(is_named).filter(|(_, is_named)| !is_named) {
        module.at_start(body).push(Op::Use(resource), Type::VOID);
    }
}

fn is_resource(module: &Module, value: Value) -> bool {
    module.as_global(value).is_some()
        && !matches!(
            module.type_of(value).space(),
            Some(AddressSpace::Private | AddressSpace::Workgroup)
        )
}

#[expect(clippy::wildcard_enum_match_arm, reason = "the IR knows the effect of any operation")]
fn has_effect(module: &Module, inst: Value, survey: &Survey) -> bool {
    match module.op(inst) {
        Op::Store { pointer, .. } => {
            survey.variable_of(pointer).is_none_or(|variable| variable.readers > 0)
        }
        Op::If { accept, reject, .. } => !module.is_empty(accept) || !module.is_empty(reject),
        Op::Var { .. } => false,
        Op::Use(_) => true,
        // A load from a volatile buffer must happen.
        Op::Load(pointer) if module.type_of(pointer).space() == Some(AddressSpace::Storage) => {
            module.as_global(module.root(pointer)).is_none_or(|buffer| module[buffer].volatile)
        }
        _ => module.effect(inst) == Effect::Write,
    }
}
