//! Loads a whole vector from a uniform buffer to read one component of it. Qualcomm's Vulkan driver
//! may miscompile a load of the component alone.
//!
//! ```wgsl
//! let green = scene.tint.y;
//! let chosen = scene.tint[i];
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! let tint = scene.tint;
//! let green = tint.y;
//! let again = scene.tint;
//! let chosen = again[i];
//! ```
//!
//! `std140` and `buffer-view` load components too, so they should run first. They round a buffer's
//! type up to rows of 16 bytes, while its binding may end within the last row. A row that may be that
//! one is still read by component.

use chiaro_ir::{AddressSpace, Diagnostic, Feature, Module, Op};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, setters};
use chiaro_words::may_be_partial_row;

/// The pass. By default its switch is off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct UniformComponents {
    /// A component of a uniform vector is taken from a load of the whole vector.
    pub whole_vectors: bool,
}

setters!(UniformComponents { with_whole_vectors: whole_vectors: bool });

impl Transform for UniformComponents {
    type Output = ();
    const INFO: Info =
        Info::new("uniform-components", "loads a whole uniform vector to read one component");

    fn is_needed(&self, module: &Module) -> bool {
        self.whole_vectors && module.may_contain(Feature::Space(AddressSpace::Uniform))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let is_uniform = |pointer| module.type_of(pointer).space() == Some(AddressSpace::Uniform);
        for inst in module.scan(|op| matches!(op, Op::Load(pointer) if is_uniform(pointer))) {
            let Op::Load(pointer) = module.op(inst) else { continue };
            let mut step = module.op(pointer);
            let (Op::Member { base, .. } | Op::Index { base, .. }) = &mut step else { continue };
            if module.type_of(*base).pointee().is_vector() && !may_be_partial_row(module, *base) {
                // The same step, taken from the vector's value.
                *base = module.before(inst).load(*base);
                module.set_op(inst, step);
            }
        }
        Ok(())
    }
}
