//! Copies functions so that none writes a variable that it can reach in two ways, which WGSL refuses.
//!
//! ```wgsl
//! fn add(to: ptr<private, u32>) { *to += total; }
//! fn copy(to: ptr<function, u32>, source: ptr<function, u32>) { *to = *source; }
//! add(&total);
//! copy(&pair[i], &pair[j]);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! fn add() { total += total; }
//! fn copy(to: ptr<function, array<u32, 2>>, index: u32, index_1: u32) { to[index] = to[index_1]; }
//! add();
//! copy(&pair, i, j);
//! ```
//!
//! Only the pointers of address spaces with such a conflict are touched.

mod merge;

use chiaro_ir::{AddressSpace, CallGraph, Diagnostic, Feature, Module};
use chiaro_specialize::{Passing, specialize};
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
pub struct UnaliasPointers {}

impl Transform for UnaliasPointers {
    type Output = ();
    const INFO: Info = Info::new(
        "unalias-pointers",
        "copies functions so that none reaches a variable in two ways",
    );

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::PointerParam)
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        // A call is reported for one conflict, so mending it may show one in another address space.
        let mut mended = Vec::new();
        let mut draft: Option<Module> = None;
        while let Some(space) = space_with_conflict(draft.as_ref().unwrap_or(module), &mended) {
            // A later step may be refused, so all work on a copy.
            let draft = draft.get_or_insert_with(|| module.clone());
            specialize(draft, |_, ty| {
                if ty.space() == Some(space) { Passing::Nothing } else { Passing::Anything }
            })?;
            if space == AddressSpace::Function {
                merge::repeated_arguments(draft)?;
            }
            mended.push(space);
        }
        if let Some(draft) = draft {
            *module = draft;
        }
        Ok(())
    }
}

fn space_with_conflict(module: &Module, mended: &[AddressSpace]) -> Option<AddressSpace> {
    let callees_first = CallGraph::new(module).reachable(module.functions());
    let conflicts = chiaro_aliasing::conflicts(module, callees_first);
    let mut spaces = conflicts.iter().filter_map(|it| module.type_of(it.root).space());
    spaces.find(|space| !mended.contains(space))
}
