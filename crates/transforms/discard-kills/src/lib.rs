//! Spells the end of an invocation, such as SPIR-V's `OpKill`, as WGSL's `discard`, after which the
//! invocation runs on without effect.
//!
//! ```wgsl
//! if alpha < 0.5 { kill; }
//! loop { if step() { kill; } }
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! if alpha < 0.5 { discard; }
//! loop { if step() { discard; return; } }
//! ```
//!
//! A `return` follows within a loop, which might otherwise never end, and where it keeps dead code
//! dead. Elsewhere the invocation goes on, so that its neighbours still get their derivatives. Its
//! callers always go on.

use chiaro_ir::{Diagnostic, Feature, Function, Module, Op, Type, Value};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct DiscardKills {}

impl Transform for DiscardKills {
    type Output = ();
    const INFO: Info = Info::new("discard-kills", "spells the end of an invocation as a discard");

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Kill)
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        for function in module.functions().collect::<Vec<_>>() {
            let kills = kills(module, function);
            if kills.is_empty() {
                continue;
            }
            let (body, result) = (module[function].body, module[function].result);
            let zero = (result != Type::VOID).then(|| module.zero(result));
            let mut goes_on = false;
            for (kill, is_in_loop) in kills {
                module.set_op(kill, Op::Discard);
                if is_in_loop || module.next(kill).is_some() {
                    module.after(kill).ret(zero);
                } else {
                    goes_on = true;
                }
            }
            let returns = module.last(body).is_some_and(|last| module.op(last).is_terminator());
            if goes_on && zero.is_some() && !returns {
                module.at_end(body).ret(zero);
            }
        }
        Ok(())
    }
}

/// Each `Kill` of a function, with whether it is within a loop.
fn kills(module: &Module, function: Function) -> Vec<(Value, bool)> {
    let (mut kills, mut pending) = (Vec::new(), vec![(module[function].body, false)]);
    while let Some((block, is_in_loop)) = pending.pop() {
        for inst in module.instructions(block) {
            kills.extend((module.op(inst) == Op::Kill).then_some((inst, is_in_loop)));
            let is_loop = matches!(module.op(inst), Op::Loop { .. });
            module.for_each_block(inst, |inner| pending.push((inner, is_in_loop || is_loop)));
        }
    }
    kills
}
