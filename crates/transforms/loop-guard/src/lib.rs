//! Makes every loop end. WGSL allows an endless loop, but downstream compilers take it for
//! undefined behaviour, and may then remove bounds checks.
//!
//! ```wgsl
//! while (!done()) { step(); }
//! ```
//!
//! becomes a loop of fewer than 2⁶⁴ iterations:
//!
//! ```wgsl
//! var loop_guard = vec2(0xffffffffu);
//! loop {
//!   if all(loop_guard == vec2(0)) { break; }
//!   loop_guard -= vec2(1, u32(loop_guard.x == 0));
//!   if done() { break; }
//!   step();
//! }
//! ```
//!
//! A loop that [surely ends](chiaro_ranges::Ranges::enter_loop) is left alone.

use chiaro_ir::{Block, Builtin, Diagnostic, Feature, Module, Op, Scalar, Type, Value};
use chiaro_ranges::Ranges;
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, close_with_return};

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct LoopGuard {}

/// What the pass found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Guards {
    /// Loops that were given a guard.
    pub added: u32,
    /// Loops that were shown to end.
    pub avoided: u32,
}

impl Transform for LoopGuard {
    type Output = Guards;
    const INFO: Info = Info::new("loop-guard", "bounds the loops that might not end");

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Loop)
    }

    fn apply(&self, module: &mut Module) -> Result<Guards, Diagnostic> {
        let (mut ranges, mut guards) = (Ranges::default(), Guards::default());
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next_where(module, |op| matches!(op, Op::Loop { .. })) {
            let (Op::Loop { body, .. }, Some(function)) = (module.op(inst), walk.function()) else {
                continue;
            };
            ranges.enter_function(Some(function));
            if ranges.enter_loop(module, inst) {
                guards.avoided += 1;
            } else {
                guard(module, inst, body);
                close_with_return(module, function);
                guards.added += 1;
            }
        }
        Ok(guards)
    }
}

/// Counts down a 64-bit number, kept as two `u32`s, and leaves the loop when that is zero.
fn guard(module: &mut Module, inst: Value, body: Block) {
    let pair = Type::vector(Scalar::U32, 2);
    let b = module.before(inst);
    let counter = b.var("loop_guard", pair, Some(b.number(pair, u32::MAX)));
    let mut b = module.at_start(body);
    let left = b.load(counter);
    let is_zero = b.eq(left, b.zero(pair));
    b.if_then(b.builtin(Builtin::All, &[is_zero]), |b| _ = b.op(Op::Break));
    let borrow = b.convert(Type::U32, b.member(is_zero, 0));
    b.store(counter, b.sub(left, b.construct(pair, &[b.u32(1), borrow])));
}
