//! Drops a `subgroupMin` or `subgroupMax` of the result of either, which crashes AMD's drivers.
//!
//! ```wgsl
//! let least = subgroupMin(x);
//! result = subgroupMax(least);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! let least = subgroupMin(x);
//! result = least;
//! ```
//!
//! That is right if all invocations that make the outer call together also made the inner one
//! together, as they then all hold the same value. An operand is defined earlier in the block of its
//! use, or in a block around it, and in the same turn of any loop. So invocations can part between the
//! two calls, but none can join them.
//!
//! A value that goes through a variable, a parameter or a function's result may have been computed
//! in several branches or turns of a loop. Its outer call stays.

use chiaro_ir::Builtin::{SubgroupMax, SubgroupMin};
use chiaro_ir::{Diagnostic, Feature, Module, Op};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, setters};
use rustc_hash::FxHashSet;

/// The pass. By default its switch is off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct SubgroupExtremes {
    /// A `subgroupMin` or `subgroupMax` of the result of either is dropped.
    pub nested: bool,
}

setters!(SubgroupExtremes { with_nested: nested: bool });

impl Transform for SubgroupExtremes {
    type Output = ();
    const INFO: Info =
        Info::new("subgroup-extremes", "drops a subgroup's minimum or maximum of another");

    fn is_needed(&self, module: &Module) -> bool {
        let calls = |function| module.may_contain(Feature::Builtin(function));
        self.nested && (calls(SubgroupMin) || calls(SubgroupMax))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        // The results of the two functions, and their copies.
        let mut extremes = FxHashSet::default();
        let mut walk = module.walk_all();
        let is_wanted =
            |op| matches!(op, Op::Let(_) | Op::Builtin { function: SubgroupMin | SubgroupMax, .. });
        while let Some(inst) = walk.next_where(module, is_wanted) {
            let extreme = module.first_operand(inst).filter(|it| extremes.contains(it));
            if let Some(extreme) = extreme {
                module.set_op(inst, Op::Let(extreme));
            }
            if extreme.is_some() || matches!(module.op(inst), Op::Builtin { .. }) {
                extremes.insert(inst);
            }
        }
        Ok(())
    }
}
