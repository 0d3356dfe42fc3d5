//! Keeps stores away from the padding of storage buffers, which WGSL says they must not touch.
//!
//! ```wgsl
//! struct Particle { mass: f32, velocity: vec3f }
//! particles[i] = p;
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! particles[i].mass = p.mass;
//! particles[i].velocity = p.velocity;
//! ```
//!
//! A large type is stored by a helper function, which takes a pointer.

use chiaro_ir::{AddressSpace, Contents, Diagnostic, Module, Op, Type, Types};
use chiaro_split::Splitter;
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
pub struct PreservePadding {}

impl Transform for PreservePadding {
    type Output = ();
    const INFO: Info = Info::new("preserve-padding", "keeps stores away from padding");

    fn is_needed(&self, module: &Module) -> bool {
        module.may_access_whole(|pointer| has_padding(&module.types, pointer))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let mut splitter = Splitter::new(has_padding);
        splitter.split_all(module, |module, inst| matches!(module.op(inst), Op::Store { .. }));
        Ok(())
    }
}

fn has_padding(types: &Types, pointer: Type) -> bool {
    pointer.space() == Some(AddressSpace::Storage) && types.contains(pointer, Contents::PADDING)
}
