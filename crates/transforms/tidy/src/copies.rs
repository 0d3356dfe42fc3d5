//! Copies of variables that say nothing new.
//!
//! A load with several uses is written as a `let`. While the variable has not changed, each use can just
//! as well load it again.

use chiaro_ir::{Block, Module, Op, Value};

/// The loads in a block whose variables still hold what was loaded.
type Fresh = smallvec::SmallVec<[(Value, Value); 8]>;

/// The most loads that are followed at once, which keeps the time linear.
const MAX_FRESH: usize = 8;

pub(crate) fn remove(module: &mut Module, block: Block, uses: &mut [u32]) {
    visit(module, block, uses, &mut Fresh::new());
}

fn visit(module: &mut Module, block: Block, uses: &mut [u32], fresh: &mut Fresh) {
    let mut next = module.first(block);
    while let Some(inst) = next {
        next = module.next(inst);
        instruction(module, inst, uses, fresh);
        let mut blocks = smallvec::SmallVec::<[Block; 2]>::new();
        module.for_each_block(inst, |inner| blocks.push(inner));
        blocks.into_iter().for_each(|inner| visit(module, inner, uses, fresh));
    }
}

#[inline(never)]
fn instruction(module: &mut Module, inst: Value, uses: &mut [u32], fresh: &mut Fresh) {
    let mut has_copy = false;
    if !fresh.is_empty() {
        module.for_each_operand(inst, |it| {
            has_copy |= matches!(module.op(it), Op::Load(_)) && uses.get(it.index()) > Some(&0)
        });
    }
    for &(load, variable) in fresh.iter().filter(|_| has_copy) {
        let mut count = 0;
        module.for_each_operand(inst, |operand| count += u32::from(operand == load));
        if count > 0 {
            let loads: smallvec::SmallVec<[Value; 4]> =
                (0..count).map(|_| module.before(inst).load(variable)).collect();
            let mut loads = loads.into_iter();
            module.map_operands(
                inst,
                |_, it| {
                    if it == load { loads.next().unwrap_or(it) } else { it }
                },
            );
            uses[load.index()] -= count;
            if uses[load.index()] == 0 {
                module.remove(load);
            }
        }
    }
    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "no other operation writes to a local variable"
    )]
    match module.op(inst) {
        Op::Load(variable) if is_copy(module, inst, variable) && uses[inst.index()] > 1 => {
            if fresh.len() == MAX_FRESH {
                fresh.remove(0);
            }
            fresh.push((inst, variable));
        }
        Op::Store { pointer, .. } => {
            let written = module.root(pointer);
            fresh.retain(|load| load.1 != written);
        }
        // A later part of a loop may store before an earlier part runs again.
        Op::Loop { .. } | Op::Call { .. } => fresh.clear(),
        _ => {}
    }
}

/// Whether a load is of a whole local scalar or vector, and has no name.
pub(crate) fn is_copy(module: &Module, load: Value, variable: Value) -> bool {
    module.name(load).is_none()
        && matches!(module.op(variable), Op::Var { .. })
        && module.type_of(load).width() > 0
}
