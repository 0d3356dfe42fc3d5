//! Gives each loop without an exit one that is never taken, as WGSL refuses such a loop.
//!
//! ```wgsl
//! fn spin() -> u32 { loop { work(); } }
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! fn spin() -> u32 { loop { if false { return 0; } work(); } }
//! ```
//!
//! Unlike a `break`, a `return` leaves the code after the loop dead. WGSL has no `return` within
//! `continuing` or on the right of `&&` and `||`, so an endless loop there is refused.

use chiaro_ir::{Block, Diagnostic, Feature, Function, Module, Op, Type, Value};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;
use chiaro_uniformity::Behavior;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct LoopExits {}

impl Transform for LoopExits {
    type Output = ();
    const INFO: Info =
        Info::new("loop-exits", "gives each endless loop an exit that is never taken");

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Loop)
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let mut behaviors = vec![Behavior::NEXT; module.value_count()];
        let mut endless = Vec::new();
        for function in module.functions() {
            for (inst, can_return) in innermost_first(module, function) {
                let mut behavior = behavior_of(module, inst, &behaviors);
                if let Op::Loop { body, .. } = module.op(inst)
                    && behavior.is_empty()
                {
                    if !can_return {
                        return Err(no_place_for_an_exit(module, inst));
                    }
                    endless.push((body, module[function].result));
                    behavior = Behavior::RETURN;
                }
                behaviors[inst.index()] = behavior;
            }
        }
        for (body, result) in endless {
            let mut b = module.at_start(body);
            let value = (result != Type::VOID).then(|| b.zero(result));
            b.if_then(b.bool(false), |b| b.ret(value));
        }
        Ok(())
    }
}

/// A function's instructions, each after those in its blocks, and with whether a `return` may stand
/// beside it.
fn innermost_first(module: &Module, function: Function) -> impl Iterator<Item = (Value, bool)> {
    let (mut found, mut pending) = (Vec::new(), vec![(module[function].body, true)]);
    while let Some((block, can_return)) = pending.pop() {
        for inst in module.instructions(block) {
            found.push((inst, can_return));
            module.for_each_block(inst, |inner| {
                let is_sealed = matches!(module.op(inst), Op::ShortCircuit { .. })
                    || matches!(module.op(inst), Op::Loop { continuing, .. } if continuing == inner);
                pending.push((inner, can_return && !is_sealed));
            });
        }
    }
    found.into_iter().rev()
}

/// How an instruction may end, given that of each instruction in its blocks.
#[expect(clippy::wildcard_enum_match_arm, reason = "other operations go on to the next")]
fn behavior_of(module: &Module, inst: Value, known: &[Behavior]) -> Behavior {
    let of = |block: Block| {
        module.instructions(block).fold(Behavior::NEXT, |so_far, it| so_far.then(known[it.index()]))
    };
    match module.op(inst) {
        Op::If { accept, reject, .. } => of(accept) | of(reject),
        Op::Switch { cases, .. } => {
            let bodies = module.cases(cases).iter().map(|case| of(case.body));
            bodies.collect::<Behavior>().catching_break()
        }
        Op::Loop { body, continuing } => {
            let body = of(body);
            let goes_on = body.intersects(Behavior::NEXT | Behavior::CONTINUE);
            (if goes_on { body | of(continuing) } else { body }).looping()
        }
        Op::Break => Behavior::BREAK,
        Op::BreakIf(_) => Behavior::BREAK | Behavior::NEXT,
        Op::Continue => Behavior::CONTINUE,
        Op::Return(_) | Op::Kill => Behavior::RETURN,
        _ => Behavior::NEXT,
    }
}

fn no_place_for_an_exit(module: &Module, inst: Value) -> Diagnostic {
    Diagnostic::error(
        "WGSL cannot express an endless loop within a condition or the step of a loop",
    )
    .at(module.span(inst))
    .with_help("give it a `break`")
}
