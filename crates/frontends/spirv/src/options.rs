//! What a host may tell the reader, where a binary leaves something open.

use std::collections::BTreeMap;

use chiaro_ir::{Binding, TexelFormat};
use chiaro_transform::setters;

/// The options of the SPIR-V reader.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Options {
    /// Where the sampler goes that shares its binding with a texture, as in a `sampler2D`. One that is
    /// not listed goes 500 above its texture, or to a free number below 1,000 if that is taken.
    pub samplers: Vec<SamplerMove>,
    /// The formats of the storage textures for which the binary names none.
    pub storage_formats: Vec<StorageFormat>,
    /// The host's promise that each draw has a base vertex and a first instance of 0. WGSL has no
    /// `BaseVertex` or `BaseInstance`, so a shader that reads one needs this promise to become WGSL.
    pub zero_base_indices: bool,
    /// By `SpecId`, the values of the [fixed constants](crate::Parsed::fixed_constants). Those that are
    /// not listed have their defaults.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub fixed_constants: BTreeMap<u32, f64>,
}

setters!(Options {
    with_samplers: samplers: Vec<SamplerMove>,
    with_storage_formats: storage_formats: Vec<StorageFormat>,
    with_zero_base_indices: zero_base_indices: bool,
    with_fixed_constants: fixed_constants: BTreeMap<u32, f64>,
});

/// The binding of a sampler that shares one with a texture in SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct SamplerMove {
    /// The binding that the two share. The texture stays there.
    pub from: Binding,
    /// The sampler's own.
    pub to: Binding,
}

/// The format of a storage texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct StorageFormat {
    /// Where the texture is bound.
    pub binding: Binding,
    /// The format of the view that the host binds there.
    pub format: TexelFormat,
}
