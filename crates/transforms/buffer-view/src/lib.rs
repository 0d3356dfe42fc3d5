//! Lowers `buffer` variables to arrays of words, and their views to arithmetic on offsets.
//!
//! ```wgsl
//! @group(0) @binding(0) var<storage, read_write> heap: buffer;
//! *bufferView<vec2f>(&heap, offset) = v;
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! @group(0) @binding(0) var<storage, read_write> heap: array<u32>;
//! let at = offset & ~7;
//! heap[at / 4] = bitcast<u32>(v.x);
//! heap[(at + 4) / 4] = bitcast<u32>(v.y);
//! ```
//!
//! The bounds checks that follow keep every access inside the variable. See
//! [`store_as_words`] for the words' type.

mod views;

use chiaro_ir::{Contents, Diagnostic, Feature, Module};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Property};
use chiaro_words::store_as_words;

use crate::views::Views;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct BufferView {}

impl Transform for BufferView {
    type Output = ();
    const INFO: Info = Info::new("buffer-view", "lowers untyped buffers to arrays of words")
        .needs(&[Property::SETTLED_OVERRIDES])
        .adds(&[Property::NO_BUFFER_VIEWS]);

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Type(Contents::BUFFER))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let buffers: Vec<_> = module
            .globals()
            .filter(|&global| module.types.contains(module.global_type(global), Contents::BUFFER))
            .collect();
        let mut views = Views::default();
        store_as_words(module, &buffers, |module, inst, place| views.lower(module, inst, place))
    }
}
