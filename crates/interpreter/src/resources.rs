//! The buffers, textures and samplers of a run.

use std::collections::BTreeMap;

use chiaro_ir::Binding;

use crate::image::{Image, Sampler};

/// All that the host gives a shader, and sees again after it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Resources {
    /// Uniform and storage buffers.
    pub buffers: BTreeMap<Binding, Vec<u8>>,
    /// Textures of every kind. A `texture_external` takes one RGBA image.
    pub textures: BTreeMap<Binding, Image>,
    /// Samplers of both kinds, with and without comparison.
    pub samplers: BTreeMap<Binding, Sampler>,
    /// The bytes of the `immediate` variable.
    pub immediate: Vec<u8>,
    /// The bytes of the `pixel_local` variable, which last from fragment to fragment.
    pub pixel_local: Vec<u8>,
}
