//! Replaces each explicit array stride, which WGSL and MSL cannot spell, by a struct of that size.
//!
//! Such strides come from SPIR-V's `ArrayStride` and GLSL's `std140`.
//!
//! ```wgsl
//! var<storage> weights: @stride(16) array<f32, 4>;
//! let w = weights[i];
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! struct padded_16 { @size(16) element: f32 }
//! var<storage> weights: array<padded_16, 4>;
//! let w = weights[i].element;
//! ```
//!
//! Values, constants, parameters and results follow. Every offset and size stays the same.

use chiaro_ir::{Contents, Diagnostic, Feature, Module, TypeKind};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;
use chiaro_wrappers::wrap_elements;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct PadArrayElements {}

impl Transform for PadArrayElements {
    type Output = ();
    const INFO: Info =
        Info::new("pad-array-elements", "spells explicit array strides as padded structs");

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Type(Contents::EXPLICIT_STRIDE))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        wrap_elements(module, Contents::EXPLICIT_STRIDE, "_padded", |wrappers, module, ty| {
            if let TypeKind::Array { element, length, stride } = module.types.kind(ty)
                && stride != module.types.natural_stride(element)
            {
                let wrapper =
                    wrappers.wrap(module, &format!("padded_{stride}"), element, stride, 1);
                return module.types.array(wrapper, length);
            }
            ty
        });
        Ok(())
    }
}
