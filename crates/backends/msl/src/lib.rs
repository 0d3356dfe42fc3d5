//! The Metal back end: Metal Shading Language 2.1 and later.
//!
//! ```
//! use chiaro_transform::Pipeline;
//!
//! let module = chiaro_ir::Module::parse("fn $main() @compute(8u, 8u, 1u) {\n}\n")?;
//! let output = chiaro_msl_writer::compile(module, &Default::default(), &Default::default(), &mut Pipeline::new())?;
//! assert!(output.text.contains("kernel void main_1()"));
//! assert_eq!(output.entry_points[0].name, "main_1");
//! # Ok::<(), chiaro_ir::Diagnostic>(())
//! ```
//!
//! [`Output`] says what the host must bind.

mod output;
mod printer;
mod requirements;
#[rustfmt::skip]
mod reserved;

use chiaro_c_like::binding_range;
use chiaro_demote::{Demote, Native};
use chiaro_flatten_chains::FlattenChains;
use chiaro_ir::{Builtin, Diagnostic, Extension, Feature, Module};
use chiaro_lowering::{Capabilities, Lowered, Modules, Program};
use chiaro_packed_vec3::PackedVec3;
use chiaro_pad_array_elements::PadArrayElements;
use chiaro_polyfill::Polyfill;
use chiaro_preserve_padding::PreservePadding;
use chiaro_shader_io::ShaderIo;
use chiaro_specialize_pointers::{Passing, SpecializePointers};
use chiaro_split_access::SplitAccess;
use chiaro_transform::{Mark, Pipeline, setters};

pub use chiaro_c_like::{Slots, Source, Version};
pub use output::{EntryPoint, Output, Resource, ResourceClass};

/// The extensions that this back end can write.
pub const EXTENSIONS: &[Extension] = &[
    Extension::Int16,
    Extension::Int64,
    Extension::AtomicVec2u,
    Extension::Int64AtomicMinMax,
    Extension::Float32Atomics,
    Extension::TextureAtomics,
    Extension::Int64Textures,
    Extension::TextureArrays,
    Extension::StorageBufferArrays,
    Extension::UniformBufferArrays,
    Extension::AccelerationStructureArrays,
    Extension::UnsizedBindingArrays,
    Extension::RayQueries,
    Extension::MeshShaders,
    Extension::MeshPoints,
    Extension::ViewIndex,
    Extension::Barycentrics,
    Extension::PerVertex,
    Extension::EarlyDepthTest,
    Extension::Coherent,
    Extension::Volatile,
    Extension::DebugPrintf,
    Extension::SubgroupBarrier,
];

/// The options of this back end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Options {
    /// The language version. By default it is the oldest that has what the shader needs.
    pub version: Option<Version>,
    /// How bindings become buffer, texture and sampler slots.
    pub slots: Slots,
    /// Makes vertex shaders write a point size of 1. Metal wants that for points, and only for
    /// points.
    pub point_size: bool,
    /// Writes `#line` directives that lead back to this file.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub debug: Option<Source>,
}

setters!(Options {
    with_version: version: Option<Version>,
    with_slots: slots: Slots,
    with_point_size: point_size: bool,
    with_debug: debug: Option<Source>,
});

/// Lowers a module and writes it.
pub fn compile(
    module: Module,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Output, Diagnostic> {
    compile_stage(module, None, shared, options, pipeline)
}

/// As [`compile`], for a module that is drawn with the stage in `partner`, if there is one.
///
/// A resource has the same slot in both stages.
pub fn compile_stage(
    module: Module,
    partner: Option<&Module>,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Output, Diagnostic> {
    let mut module = module.verified()?;
    let modules = Modules::new(&module, partner)?;
    let shared = &*shared.placed(modules, binding_range(options.slots));
    let shares_slots = partner.is_some() && options.slots == Slots::Packed;
    let program = shares_slots.then(|| Program::of(modules, shared)).flatten();
    let program = program.map(Program::with_arrays_as_buffers);
    let lowered = lower(&mut module, shared, options, pipeline)?;
    let sizes = chiaro_buffer_sizes::BufferSizes::default().with_binding(Some(SIZE_TABLE));
    let table = pipeline.run(&sizes, &mut module)?;
    pipeline.finish()?;
    let printed = printer::print(&module, options, program.as_ref(), table.variable)?;
    let mut output = Output { lowered, buffer_sizes: table.bindings, ..printed };
    output.requirements = requirements::of(&module, &output);
    Ok(output)
}

/// The table of buffer sizes is a uniform, so it needs a binding. The host sees only its slot.
const SIZE_TABLE: chiaro_ir::Binding = chiaro_ir::Binding::new(u32::MAX, 0);

/// Runs all of this back end's passes except the last, which adds the table of buffer sizes.
pub fn lower(
    module: &mut Module,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Lowered, Diagnostic> {
    Mark::INTERLOCK.forbid(module, "msl")?;
    let target = Capabilities::new("MSL", EXTENSIONS)
        .with_framebuffer_fetch(true)
        .with_bindings(binding_range(options.slots));
    let lowered = chiaro_lowering::lower(module, shared, target, pipeline)?;
    let polyfill = Polyfill::for_native_targets()
        .with_signed_overflow(true)
        .with_float_remainder(true)
        .with_first_bits(true)
        .with_integer_sign(true)
        .with_angles(true)
        .with_tanh(true)
        .with_scalar_geometry(true)
        .with_ballot_mask(true)
        .with_negative_layers(true);
    pipeline.run(&polyfill, module)?;
    if module.globals().any(|global| module[global].volatile) {
        pipeline.run(&SplitAccess::default().with_matrices(true), module)?;
    }
    pipeline.run(&PreservePadding::default(), module)?;
    pipeline.run(&PadArrayElements::default(), module)?;
    pipeline.run(&PackedVec3::default(), module)?;
    // `arrayLength` reads the table of buffer sizes, so it must know which buffer a pointer is to.
    // So must an access to a buffer that is `@coherent` or `@volatile`.
    let needs_buffers = module.may_contain(Feature::Builtin(Builtin::ArrayLength))
        || module.globals().any(|global| module[global].coherent || module[global].volatile);
    let specialize = SpecializePointers::default()
        .with_function(Passing::Anything)
        .with_private(Passing::Anything)
        .with_workgroup(Passing::Anything)
        .with_handles(Passing::Anything)
        .with_buffers(if needs_buffers { Passing::Nothing } else { Passing::Anything });
    pipeline.run(&specialize, module)?;
    pipeline.run(&FlattenChains::default(), module)?;
    pipeline.run(&ShaderIo::default().with_point_size(options.point_size), module)?;
    pipeline.run(&Demote::default().with_native(Native::RunsOn), module)?;
    Ok(lowered)
}
