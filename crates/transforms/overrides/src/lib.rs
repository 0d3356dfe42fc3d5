//! Gives overrides their values, and reports the errors of pipeline creation.
//!
//! ```wgsl
//! override side: u32 = 4;
//! var<workgroup> tile: array<f32, side * side>;
//! @compute @workgroup_size(side, side) fn main() { tile[side - 1] = 1; }
//! ```
//!
//! With `side` set to 8, that becomes:
//!
//! ```wgsl
//! var<workgroup> tile: array<f32, 64>;
//! @compute @workgroup_size(8, 8) fn main() { tile[7] = 1; }
//! ```
//!
//! Only what the module's functions and variables use is evaluated, so choose the entry point
//! first.

mod evaluate;
mod given;
mod uses;

use std::collections::BTreeMap;

use chiaro_ir::{Diagnostic, Feature, Module};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, Property, setters};

pub use given::OverrideValue;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Overrides {
    /// By name, or by `@id` in decimal.
    pub values: BTreeMap<String, OverrideValue>,
}

setters!(Overrides { with_values: values: BTreeMap<String, OverrideValue> });

impl Overrides {
    /// Sets one override, by name or by `@id`.
    #[must_use]
    pub fn with_override(
        mut self,
        key: impl Into<String>,
        value: impl Into<OverrideValue>,
    ) -> Self {
        self.values.insert(key.into(), value.into());
        self
    }

    /// A pass that substitutes only the overrides that are given values. The others stay, for the
    /// host to settle, and so does whatever depends on them.
    pub fn keeping_others(self) -> impl Transform<Output = ()> {
        KeepingOthers(self)
    }

    fn substitute(&self, module: &mut Module, keeps_others: bool) -> Result<(), Diagnostic> {
        let mut evaluator = evaluate::Evaluator::new(module, keeps_others);
        for (declaration, literal) in given::resolve(module, &self.values)? {
            evaluator.set(declaration, module.constant(literal));
        }
        uses::Substitution::plan(module, evaluator)?.apply(module);
        Ok(())
    }
}

impl Transform for Overrides {
    type Output = ();
    const INFO: Info = Info::new("overrides", "gives overrides their values")
        .adds(&[Property::NO_OVERRIDES, Property::SETTLED_OVERRIDES])
        .cannot_follow(&[Mark::LATE_OVERRIDES]);

    fn is_needed(&self, module: &Module) -> bool {
        !self.values.is_empty() || module.may_contain(Feature::Override)
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        self.substitute(module, false)
    }
}

/// The pass of [`Overrides::keeping_others`].
struct KeepingOthers(Overrides);

impl Transform for KeepingOthers {
    type Output = ();
    const INFO: Info = Info::new("given-overrides", "substitutes the overrides that have values")
        .cannot_follow(&[Mark::LATE_OVERRIDES]);

    fn is_needed(&self, _: &Module) -> bool {
        !self.0.values.is_empty()
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        self.0.substitute(module, true)
    }
}
