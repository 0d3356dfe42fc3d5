//! Copies of variables that say nothing new.
//!
//! A load with several uses is written as a `let`. While the variable has not changed, each use can just
//! as well load it again.

use chiaro_ir::{Block, Module, Op, Value};

use crate::unused::Unused;

/// The loads in a block whose variables still hold what was loaded.
type Fresh = smallvec::SmallVec<[(Value, Value); 8]>;

/// The most loads that are followed at once, which keeps the time linear.
const MAX_FRESH: usize = 8;

pub(crate) fn remove(module: &mut Module, block: Block, unused: &mut Unused) {
    visit(module, block, unused, &mut Fresh::new());
}

fn visit(module: &mut Module, block: Block, unused: &mut Unused, fresh: &mut Fresh) {
    let mut next = module.first(block);
    while let Some(inst) = next {
        next = module.next(inst);
        instruction(module, inst, unused, fresh);
        let mut blocks = smallvec::SmallVec::<[Block; 2]>::new();
        module.for_each_block(inst, |inner| blocks.push(inner));
        blocks.into_iter().for_each(|inner| visit(module, inner, unused, fresh));
    }
}

#[inline(never)]
fn instruction(module: &mut Module, inst: Value, unused: &mut Unused, fresh: &mut Fresh) {
    for &(load, variable) in fresh.iter() {
        let mut count = 0;
        module.for_each_operand(inst, |operand| count += u32::from(operand == load));
        if count > 0 {
            let loads: Fresh =
                (0..count).map(|_| (module.before(inst).load(variable), variable)).collect();
            let mut loads = loads.into_iter();
            module.map_operands(inst, |_, it| {
                if it == load { loads.next().map_or(it, |new| new.0) } else { it }
            });
            if unused.forget_uses(load, count) {
                module.remove(load);
            }
        }
    }
    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "no other operation writes to a local variable"
    )]
    match module.op(inst) {
        Op::Load(variable) if is_copy(module, inst, variable) && unused.use_count(inst) > 1 => {
            if fresh.len() == MAX_FRESH {
                fresh.remove(0);
            }
            fresh.push((inst, variable));
        }
        Op::Store { pointer, value } => {
            // `let i_1 = i + 1; i = i_1;`
            if module.name(value) == module.name(pointer)
                && matches!(module.op(value), Op::Binary { .. })
            {
                module.set_name(value, None);
            }
            let written = module.root(pointer);
            fresh.retain(|load| load.1 != written);
        }
        // A later part of a loop may store before an earlier part runs again.
        Op::Loop { .. } | Op::Call { .. } => fresh.clear(),
        _ => {}
    }
}

fn is_copy(module: &Module, load: Value, variable: Value) -> bool {
    module.name(load).is_none()
        && matches!(module.op(variable), Op::Var { .. })
        && module.type_of(load).width() > 0
}
