//! Runs a shader on the CPU, before or after any transform. Memory is bytes in the real layout.
//!
//! ```
//! use chiaro_interpreter::{Options, Program, Resources};
//! use chiaro_ir::{Binding, Module};
//!
//! let module = Module::parse(
//!     "var %out: ptr<storage, array<u32>, read_write> @binding(0, 0)
//!      fn $main(%i: u32 @builtin(local_invocation_index)) @compute(4u, 1u, 1u) {
//!        %1: ptr<storage, u32, read_write> = index %out, %i
//!        %2: u32 = mul %i, %i
//!        store %1, %2
//!      }",
//! )?;
//! let program = Program::new(&module, None, &Options::default())?;
//! let mut resources = Resources::default();
//! resources.buffers.insert(Binding::new(0, 0), vec![0; 16]);
//! program.dispatch(&mut resources, [1, 1, 1])?;
//!
//! let ty = module.global_type(program.globals()[0]);
//! let bytes = &resources.buffers[&Binding::new(0, 0)];
//! assert_eq!(chiaro_interpreter::show(&module, ty, bytes), "[0u, 1u, 4u, 9u]");
//! # Ok::<(), chiaro_ir::Diagnostic>(())
//! ```
//!
//! Where WGSL leaves a choice, an index or texel coordinate out of range is clamped, and subgroups
//! reconverge as early as they can. A fragment runs alone, so its derivatives are zero.
//! [`Options::strict`] instead reports each [`Hazard`] that a target would leave undefined.
//!
//! [`Program::debug`] is a dispatch that warns of the shader's own mistakes. With the features
//! `json` and `png`, the modules of those names turn text into buffers and pictures into textures,
//! and back.

mod datum;
mod debug;
mod error;
mod image;
mod invocation;
mod io;
#[cfg(feature = "json")]
pub mod json;
mod layout;
mod options;
mod pipeline;
#[cfg(feature = "png")]
pub mod png;
mod program;
mod resources;
mod sampling;
mod shared;
mod show;
mod subgroup;
mod texel;
mod view;
mod workgroup;

use chiaro_ir::Extension;

pub use debug::{Check, Printed, Report};
pub use image::{AddressMode, Compare, Filter, Image, Sampler};
pub use io::{Outputs, Slots};
pub use options::{Hazard, Options};
pub use program::Program;
pub use resources::Resources;
pub use show::show;

/// The extensions that the interpreter runs. `debugPrintf` prints only in [`Program::debug`], and
/// there is no depth test for `@early_depth_test` to move.
pub const EXTENSIONS: &[Extension] = &[
    Extension::Int16,
    Extension::Int64,
    Extension::Float64,
    Extension::WideLocations,
    Extension::AtomicVec2u,
    Extension::Int64AtomicMinMax,
    Extension::Int64Atomics,
    Extension::Float32Atomics,
    Extension::TextureAtomics,
    Extension::Int64Textures,
    Extension::TextureArrays,
    Extension::StorageBufferArrays,
    Extension::UniformBufferArrays,
    Extension::UnsizedBindingArrays,
    Extension::ViewIndex,
    Extension::DrawIndex,
    Extension::Barycentrics,
    Extension::PerVertex,
    Extension::EarlyDepthTest,
    Extension::Coherent,
    Extension::Volatile,
    Extension::DebugPrintf,
    Extension::SubgroupBarrier,
    Extension::VertexSubgroups,
];
