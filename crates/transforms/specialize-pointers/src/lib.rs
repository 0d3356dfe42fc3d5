//! Copies a function for each variable, or part of one, that its pointers point to.
//!
//! ```wgsl
//! fn bump(p: ptr<storage, u32, read_write>) { *p += 1; }
//! bump(&counts[i]);
//! bump(&total);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! fn bump(index: u32) { counts[index] += 1; }
//! fn bump_1() { total += 1; }
//! bump(i);
//! bump_1();
//! ```

use chiaro_ir::{AddressSpace, Diagnostic, Feature, Module};
pub use chiaro_specialize::Passing;
use chiaro_specialize::specialize;
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, setters};

/// The pass. Each field says what the target can pass; by default, nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct SpecializePointers {
    /// Pointers to the variables of functions.
    pub function: Passing,
    /// Pointers to private variables.
    pub private: Passing,
    /// Pointers to workgroup memory.
    pub workgroup: Passing,
    /// Uniform and storage buffers, and immediate data.
    pub buffers: Passing,
    /// Textures and samplers.
    pub handles: Passing,
}

setters!(SpecializePointers {
    with_function: function: Passing,
    with_private: private: Passing,
    with_workgroup: workgroup: Passing,
    with_buffers: buffers: Passing,
    with_handles: handles: Passing,
});

impl Transform for SpecializePointers {
    type Output = ();
    const INFO: Info =
        Info::new("specialize-pointers", "copies functions so that pointers need not be passed");

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::PointerParam) || module.may_contain(Feature::HandleParam)
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        use AddressSpace::*;
        specialize(module, |_, ty| match ty.space() {
            None => self.handles,
            Some(Function) => self.function,
            Some(Workgroup | TaskPayload) => self.workgroup,
            Some(Uniform | Storage | Immediate) => self.buffers,
            Some(Private | PixelLocal | Input | Output) => self.private,
        })
    }
}
