//! Cuts a long `else if` chain into short ones that follow each other. Downstream compilers nest
//! each arm in the one before, and limit how deep that may go.
//!
//! ```wgsl
//! if x == 0 { a(); } … else if x == 15 { b(); } else if x == 16 { c(); } else { d(); }
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! var unmatched = false;
//! if x == 0 { a(); } … else if x == 15 { b(); } else { unmatched = true; }
//! if unmatched { if x == 16 { c(); } else { d(); } }
//! ```

use chiaro_ir::{Block, Diagnostic, Feature, Module, Op, Type, Value};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, close_with_return};
use rustc_hash::{FxHashMap, FxHashSet};

/// The most arms that stay in one chain.
const ARMS: usize = 16;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct FlattenChains {}

impl Transform for FlattenChains {
    type Output = ();
    const INFO: Info = Info::new("flatten-chains", "cuts long `else if` chains into short ones");

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::If)
            && module.values().filter(|(_, op)| matches!(op, Op::If { .. })).count() > ARMS
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let (mut heads, mut in_a_chain) = (Vec::new(), FxHashSet::default());
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next_where(module, |op| matches!(op, Op::If { .. })) {
            if arms(module, inst).nth(ARMS).is_some() && !in_a_chain.contains(&inst) {
                in_a_chain.extend(arms(module, inst).map(|(arm, _)| arm));
                heads.extend(walk.function().map(|function| (function, inst)));
            }
        }
        for (function, head) in heads {
            flatten(module, head);
            close_with_return(module, function);
        }
        Ok(())
    }
}

/// Each `If` of the chain that starts here, with its reject block.
fn arms(module: &Module, head: Value) -> impl Iterator<Item = (Value, Block)> {
    let arm = move |inst| {
        let Op::If { reject, .. } = module.op(inst) else { return None };
        Some((inst, reject))
    };
    std::iter::successors(arm(head), move |&(_, reject)| arm(module.last(reject)?))
}

fn flatten(module: &mut Module, head: Value) {
    let arms: Vec<_> = arms(module, head).collect();
    // The current short chain is the `If` `previous`, and its first arm is `start`. Values from the
    // reject blocks so far are in use up to the arm `reach`.
    let (mut previous, mut start, mut reach) = (head, 0, 0);
    for (at, last_use) in last_uses(module, &arms).into_iter().enumerate().take(arms.len() - 1) {
        // What follows a cut cannot see the values that earlier reject blocks define.
        if at + 1 >= start + ARMS && reach < at {
            previous = cut(module, head, arms[at], previous);
            start = at + 1;
        }
        reach = reach.max(last_use);
    }
}

/// For each reject block, the last one to use a value that it defines. A use in the accept block of
/// an arm counts for the reject block that holds that arm.
fn last_uses(module: &Module, arms: &[(Value, Block)]) -> Vec<usize> {
    let (mut defined_in, mut last_uses) = (FxHashMap::default(), vec![0; arms.len()]);
    for (at, &(_, reject)) in arms.iter().enumerate() {
        for inst in module.instructions(reject) {
            let mut note = |user| {
                module.for_each_operand(user, |operand| {
                    if let Some(&home) = defined_in.get(&operand) {
                        last_uses[home] = at;
                    }
                })
            };
            note(inst);
            module.for_each_block(inst, |block| {
                if arms.get(at + 1).is_none_or(|&(_, next)| next != block) {
                    module.descendants(block).for_each(&mut note);
                }
            });
            defined_in.insert(inst, at);
        }
    }
    last_uses
}

/// Moves an arm's reject block into a new `If` after `previous`, and returns that.
fn cut(module: &mut Module, head: Value, (arm, rest): (Value, Block), previous: Value) -> Value {
    let unmatched = module.before(head).var("unmatched", Type::BOOL, None);
    let mut b = module.after(previous);
    let (reject, empty) = (b.block(|b| _ = b.store(unmatched, b.bool(true))), b.block(|_| {}));
    let next = b.op(Op::If { condition: b.load(unmatched), accept: rest, reject: empty });
    if let Op::If { condition, accept, .. } = module.op(arm) {
        module.set_op(arm, Op::If { condition, accept, reject });
    }
    next
}
