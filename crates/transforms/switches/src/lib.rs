//! Rewrites the forms of `switch` that some compilers refuse or get wrong. Each has an option.
//!
//! ```wgsl
//! loop {
//!     switch x { case 1 { continue; } default { a(); } }
//!     switch y { default { if done { break; } b(); } }
//! }
//! ```
//!
//! becomes, with `continues` and `only_default`:
//!
//! ```wgsl
//! loop {
//!     var continued = false;
//!     switch x { case 1 { continued = true; break; } default { a(); } }
//!     if continued { continue; }
//!     loop { if done { break; } b(); break; }
//! }
//! ```
//!
//! With `returns` and `wide_cases`,
//!
//! ```wgsl
//! switch x { case 1 { return; } default { a(); } }
//! switch y { case 0, -1 { b(); } default { c(); } }
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! switch x { case 1 { if opaque(0) == 0 { return; } break; } default { a(); } }
//! switch y { default { if (y == 0) | (y == -1) { b(); break; } c(); } }
//! ```

mod continues;
mod wide_cases;

use chiaro_ir::{Block, Builtin, Cases, Diagnostic, Feature, Function, Module, Op, Value};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, close_with_return, setters};

/// The pass. By default it changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Switches {
    /// A `continue` inside a switch sets a flag and breaks. FXC refuses it otherwise.
    pub continues: bool,
    /// A switch with only `default` becomes a loop of one turn. FXC miscompiles it otherwise.
    pub only_default: bool,
    /// A `return` directly in a case goes under a test that always holds and cannot be folded.
    /// Metal's compiler may crash otherwise.
    pub returns: bool,
    /// A switch whose cases, as `u32`, span 2³¹ − 2 or more becomes a row of `if`s, for
    /// Imagination's Vulkan driver.
    pub wide_cases: bool,
}

setters!(Switches {
    with_continues: continues: bool,
    with_only_default: only_default: bool,
    with_returns: returns: bool,
    with_wide_cases: wide_cases: bool,
});

impl Transform for Switches {
    type Output = ();
    const INFO: Info = Info::new("switches", "rewrites the switches that some compilers get wrong");

    fn is_needed(&self, module: &Module) -> bool {
        let has_work = |cases| {
            (self.continues && module.may_contain(Feature::Loop))
                || (self.only_default && has_only_default(module, cases))
                || (self.wide_cases && wide_cases::is_wide(module, cases))
                || (self.returns && direct_returns(module, cases).next().is_some())
        };
        module.may_contain(Feature::Switch)
            && *self != Self::default()
            && module
                .values()
                .any(|(_, op)| matches!(op, Op::Switch { cases, .. } if has_work(cases)))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        for function in Vec::from_iter(module.functions()) {
            // A new `break` makes what follows its switch look reachable.
            if self.rewrite(module, function) {
                close_with_return(module, function);
            }
        }
        Ok(())
    }
}

impl Switches {
    /// Returns whether it has changed the function. Each step may leave work for a later one.
    fn rewrite(&self, module: &mut Module, function: Function) -> bool {
        let (body, first_new) = (module[function].body, module.value_count());
        let is_switch = |op| matches!(op, Op::Switch { .. });
        let switches = Vec::from_iter(module.descendants_where(body, is_switch));
        if self.wide_cases {
            switches.iter().for_each(|&switch| wide_cases::narrow(module, switch));
        }
        if !switches.is_empty() && (self.continues || self.only_default) {
            // A loop that stands for a switch would catch the `continue`s in it.
            continues::move_out(module, body, |module, cases| {
                self.continues || has_only_default(module, cases)
            });
        }
        for switch in switches {
            let Op::Switch { cases, .. } = module.op(switch) else { continue };
            if self.only_default && has_only_default(module, cases) {
                let body = module.cases(cases)[0].body;
                close_with_break(module, body);
                let continuing = module.new_block();
                module.set_op(switch, Op::Loop { body, continuing });
            } else if self.returns {
                for inst in Vec::from_iter(direct_returns(module, cases)) {
                    hide_return(module, inst);
                }
            }
        }
        module.value_count() > first_new
    }
}

/// Whether the default is the one case. It may also name values.
fn has_only_default(module: &Module, cases: Cases) -> bool {
    module.cases(cases).len() == 1
}

fn direct_returns(module: &Module, cases: Cases) -> impl Iterator<Item = Value> {
    let instructions = module.cases(cases).iter().flat_map(|case| module.instructions(case.body));
    instructions.filter(|&inst| matches!(module.op(inst), Op::Return(_)))
}

fn hide_return(module: &mut Module, inst: Value) {
    let (leave, mut b) = (module.op(inst), module.before(inst));
    let zero = b.u32(0);
    let always = b.eq(b.builtin(Builtin::Opaque, &[zero]), zero);
    b.if_then(always, |b| _ = b.op(leave));
    module.set_op(inst, Op::Break);
}

/// Ends the body of a case with a `break`, unless it ends in a terminator.
fn close_with_break(module: &mut Module, body: Block) {
    if !module.last(body).is_some_and(|last| module.op(last).is_terminator()) {
        module.at_end(body).op(Op::Break);
    }
}
