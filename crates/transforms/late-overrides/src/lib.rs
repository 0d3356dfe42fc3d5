//! Leaves overrides for the driver to set, as SPIR-V's specialisation constants or Metal's function
//! constants.
//!
//! ```wgsl
//! override gain = 1.0;
//! override bias = gain / 2;
//! var<private> total = sin(gain);
//! @fragment fn main() -> @location(0) f32 { return total + bias; }
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! @id(0) override gain = 1.0;
//! @id(1) override bias = 0.0;
//! var<private> total: f32;
//! @fragment fn main() -> @location(0) f32 {
//!   total = sin(gain);
//!   return total + select(gain / 2, bias, isGiven(bias));
//! }
//! ```
//!
//! Every override that is in use then has an id, and at most a constant default. Override-expressions
//! become plain code in the functions that use them, which the driver folds once it has the values.
//! Later passes know nothing of those values, so their checks hold for all. Only the expressions for
//! the sizes of workgroups and of arrays stay at module scope.

mod expressions;
mod guards;
mod sizes;

use std::collections::BTreeSet;

use chiaro_ir::{Builtin, Diagnostic, Feature, Module, Op, Value};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, Property, setters};

use crate::expressions::Expressions;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct LateOverrides {
    /// Lets an override be the length of an array in workgroup memory, which only SPIR-V can say.
    pub array_lengths: bool,
    /// The ids that an override without an `@id` may not get. It gets the lowest other one that is free.
    pub reserved_ids: BTreeSet<u16>,
}

setters!(LateOverrides {
    with_array_lengths: array_lengths: bool,
    with_reserved_ids: reserved_ids: BTreeSet<u16>,
});

impl Transform for LateOverrides {
    type Output = ();
    const INFO: Info = Info::new("late-overrides", "leaves overrides for the driver to set")
        .adds(&[Property::SETTLED_OVERRIDES])
        .cannot_follow(&[Mark::POLYFILL]);

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Override)
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        // What can stay is clear only once the expressions are in their final form, so a copy is
        // edited, and a refusal leaves the module as it was.
        let mut edited = module.clone();
        self.number(&mut edited)?;
        flatten(&mut edited);
        separate_defaults(&mut edited);
        let mut expressions = Expressions::new(&edited);
        let sizes = sizes::check(&edited, &expressions, self.array_lengths)?;
        expressions.move_into_functions(&mut edited)?;
        expressions.remove_unused(&mut edited, sizes);
        guards::add(&mut edited);
        *module = edited;
        Ok(())
    }
}

impl LateOverrides {
    /// Gives ids in order of declaration, also to the overrides that are not in use, so that all
    /// entry points of a shader agree on them.
    fn number(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let taken: BTreeSet<_> = module.override_ids().collect();
        let mut free =
            (0..=u16::MAX).filter(|id| !taken.contains(id) && !self.reserved_ids.contains(id));
        for inst in block(module) {
            if let Op::Override { default, id: None } = module.op(inst) {
                let error = || cannot_stay(module, inst, "all 65,536 ids are taken");
                let id = free.next().ok_or_else(error)?;
                module.set_op(inst, Op::Override { default, id: Some(id) });
            }
        }
        Ok(())
    }
}

fn block(module: &Module) -> Vec<Value> {
    module.instructions(module.overrides_block()).collect()
}

/// Turns `&&` and `||` into `&` and `|`. The right side can no longer fail, as it becomes plain code
/// or gets [guards].
fn flatten(module: &mut Module) {
    let mut pending = block(module);
    while let Some(inst) = pending.pop() {
        let Op::ShortCircuit { op, left, right } = module.op(inst) else { continue };
        for inner in module.instructions(right).collect::<Vec<_>>() {
            if let Op::Yield(right) = module.op(inner) {
                module.set_op(inst, Op::Binary { op, left, right });
            } else {
                module.move_before(inner, inst);
                pending.push(inner);
            }
        }
    }
}

/// Makes each override whose default depends on others a choice between that and a new override.
fn separate_defaults(module: &mut Module) {
    for inst in block(module) {
        let Op::Override { default: Some(default), id } = module.op(inst) else { continue };
        if module.is_constant(default) {
            continue;
        }
        let (ty, name) = (module.type_of(inst), module.name(inst));
        let b = module.before(inst);
        let given = b.push(Op::Override { default: Some(b.zero(ty)), id }, ty);
        let is_given = b.builtin(Builtin::IsGiven, &[given]);
        let args = module.new_list(&[default, given, is_given]);
        module.set_op(inst, Op::Builtin { function: Builtin::Select, args });
        module.set_name(given, name);
    }
}

/// The error for an override, or an expression that stands for it.
fn cannot_stay(module: &Module, value: Value, reason: &str) -> Diagnostic {
    let name = module.name_str(value).unwrap_or_default();
    Diagnostic::error(format!("the override `{name}` cannot stay: {reason}"))
        .at(module.span(value))
        .with_help("give it a value when compiling")
}
