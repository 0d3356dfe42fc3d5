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

mod added;
mod output;
mod passes;
mod printer;
mod requirements;
#[rustfmt::skip]
mod reserved;

use std::collections::BTreeSet;

use chiaro_c_like::binding_range;
use chiaro_ir::{Binding, Diagnostic, Extension, Module};
use chiaro_lowering::devices::Api;
use chiaro_lowering::{BindingRange, Modules, Program};
use chiaro_transform::{Pipeline, setters};

use crate::added::Arguments;

pub use chiaro_c_like::{Slots, Source, Version};
pub use output::{EntryPoint, Output, Resource, ResourceClass};
pub use passes::lower;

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
    /// Makes each bind group one argument buffer. `slots` then does not apply.
    pub argument_buffers: bool,
    /// The bindings of the pipeline's layout that have dynamic offsets. Only argument buffers need
    /// this list.
    pub dynamic_offsets: BTreeSet<Binding>,
    /// The pipeline's sample mask, for which Metal has no state. `None` is all samples.
    pub sample_mask: Option<u32>,
    /// Keeps the overrides that are given no value, as function constants.
    pub keep_overrides: bool,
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
    with_argument_buffers: argument_buffers: bool,
    with_dynamic_offsets: dynamic_offsets: BTreeSet<Binding>,
    with_sample_mask: sample_mask: Option<u32>,
    with_keep_overrides: keep_overrides: bool,
    with_debug: debug: Option<Source>,
});

impl Options {
    /// How the resources are numbered that lie in no argument buffer.
    fn own_slots(&self) -> Slots {
        if self.argument_buffers { Slots::Packed } else { self.slots }
    }

    /// An argument buffer has room for every binding up to its highest.
    fn binding_range(&self) -> BindingRange {
        if self.argument_buffers { BindingRange::Low } else { binding_range(self.slots) }
    }
}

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
    let shared = &*shared.placed(modules, options.binding_range());
    let arguments = options.argument_buffers.then(|| Arguments::new(modules, shared));
    let arguments = arguments.as_ref();
    let shares_slots = partner.is_some() && options.own_slots() == Slots::Packed;
    let program = shares_slots.then(|| Program::of(modules, shared)).flatten();
    let program = program.map(|program| {
        program.with_arrays_as_buffers().with_only(|at| arguments.is_none_or(|it| !it.holds(at)))
    });
    let lowered = lower(&mut module, shared, options, pipeline)?;
    let workarounds = shared.device.workarounds(Api::Metal);
    let (added, buffer_sizes) = passes::add_buffers(&mut module, workarounds, &lowered, pipeline)?;
    pipeline.finish()?;
    let printed =
        printer::print(&module, options, workarounds, program.as_ref(), arguments, &added)?;
    let mut output = Output { lowered, buffer_sizes, ..printed };
    output.requirements = requirements::of(&module, &output, options, arguments, &added);
    Ok(output)
}
