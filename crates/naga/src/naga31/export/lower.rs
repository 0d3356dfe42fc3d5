//! The passes before the export.

use chiaro_atomic_vec2u::AtomicVec2u;
use chiaro_buffer_view::BufferView;
use chiaro_demote::Demote;
use chiaro_ir::{Contents, Feature, Module};
use chiaro_lowering::Planes;
use chiaro_multiplanar_external_texture::MultiplanarExternalTexture;
use chiaro_naga_overrides::NagaOverrides;
use chiaro_naga_static_use::NagaStaticUse;
use chiaro_naga_uniform_sizes::NagaUniformSizes;
use chiaro_non_uniform_indices::NonUniformIndices;
use chiaro_pad_array_elements::PadArrayElements;
use chiaro_polyfill::Polyfill;
use chiaro_preserve_padding::PreservePadding;
use chiaro_specialize_pointers::{Passing, SpecializePointers};
use chiaro_std140::Std140;
use chiaro_transform::{Mark, Pipeline};

use super::{Options, Result};

/// Returns the final bindings of each external texture that it has lowered.
pub(super) fn lower(
    module: &mut Module,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Vec<Planes>> {
    let marks = [Mark::SHADER_IO, Mark::PACKED_TYPES, Mark::INTERLOCK, Mark::ATTACHMENTS];
    for mark in marks.into_iter().chain(Mark::LOWERED_CALLS) {
        mark.forbid(module, "naga31::export")?;
    }
    // Bindings are chosen for the whole module, so that its entry points agree even if they are
    // exported one by one.
    let is_lowered = options.lower_external_textures || !shared.external_textures.is_empty();
    let bindings = is_lowered.then(|| super::planes::bindings(module, shared)).transpose()?;
    chiaro_lowering::select_keeping_overrides(module, shared, pipeline)?;
    pipeline.run(&AtomicVec2u::default(), module)?;
    pipeline.run(&NagaStaticUse::default(), module)?;
    let sizes = NagaUniformSizes::of(module);
    pipeline.run(&BufferView::default(), module)?;
    let mut planes = Vec::new();
    if let Some(bindings) = bindings {
        let pass = MultiplanarExternalTexture::default().with_bindings(bindings);
        planes = pipeline.run(&pass, module)?;
    }
    chiaro_lowering::remap(module, shared, pipeline)?;
    let has = |module: &Module, contents| module.may_contain(Feature::Type(contents));
    // In naga, the exponent of an `f16` has 16 bits. Its SPIR-V writer panics on bit functions of
    // other widths than 32, and lets an `f16` saturate at a 16-bit integer that no `f16` equals.
    let polyfill = Polyfill::default()
        .with_half_frexp(true)
        .with_word_bit_functions(true)
        .with_float_to_int(has(module, Contents::INT16));
    pipeline.run(&polyfill.with_float_remainder(true).with_linear_indices(true), module)?;
    pipeline.run(&PadArrayElements::default(), module)?;
    // naga takes some types that break these rules, but not all of its writers lay them out
    // rightly.
    pipeline.run(&Std140::default(), module)?;
    pipeline.run(&sizes, module)?;
    pipeline.run(&PreservePadding::default(), module)?;
    // naga's validator takes a pointer to a part of a variable, but its SPIR-V writer panics on
    // one. The handles of wgpu's extensions cannot be passed at all.
    let extended = Contents::ATOMIC_TEXTURE | Contents::ACCELERATION_STRUCTURE;
    let handles = if has(module, extended) { Passing::Nothing } else { Passing::Anything };
    let specialize = SpecializePointers::default()
        .with_function(Passing::Variables)
        .with_private(Passing::Variables)
        .with_handles(handles);
    pipeline.run(&specialize, module)?;
    // naga's `Kill` ends the invocation, and with it its neighbours' derivatives.
    pipeline.run(&Demote::default(), module)?;
    pipeline.run(&NagaOverrides::default(), module)?;
    pipeline.run(&NonUniformIndices::default(), module)?;

    Ok(planes.into_iter().map(|planes| shared.moved_planes(planes)).collect())
}
