//! A fast and exact WGSL compiler.
//!
//! ```
//! use chiaro::{Options, Shader, Target};
//!
//! let source = "
//!     override size = 64u;
//!     @group(0) @binding(0) var<storage, read_write> data: array<f32>;
//!     @compute @workgroup_size(size)
//!     fn main(@builtin(global_invocation_id) id: vec3u) { data[id.x] *= 2; }";
//!
//! // One call.
//! let output = chiaro::compile(source, Target::Spirv, &Options::default())?;
//! assert_eq!(output.words().unwrap()[0], 0x0723_0203);
//!
//! // Or parse once, and compile many variants, from any number of threads.
//! let shader = Shader::from_wgsl(source)?;
//! for size in [32, 128] {
//!     shader.compile(Target::Spirv, &Options::default().with_override("size", size))?;
//! }
//! # Ok::<(), chiaro::Error>(())
//! ```
//!
//! Each target is a feature, as is the front end for WGSL and WESL (`wgsl`), with `folders` for imports
//! from a file system. `render` shows errors with their
//! source lines, `reflect` adds [`Shader::reflect`] and [`Stages`], and `serde` lets options live in files.
//! `bindings` writes declarations for the host. `json` and `toml` add `OptionsFile`, which reads the command line's options file.
//! `naga31` is the bridge to naga 31 and wgpu. `spirv-in` reads SPIR-V, and `glsl-in` reads GLSL by running glslang.

#[cfg(feature = "spirv-in")]
mod binary;
#[cfg(feature = "bindings")]
pub mod bindings;
mod error;
#[cfg(feature = "folders")]
mod load;
#[cfg(any(feature = "json", feature = "toml"))]
mod options_file;
#[cfg(feature = "reflect")]
mod reflection;
mod shader;
#[cfg(feature = "reflect")]
mod stages;
mod target;
#[cfg(feature = "wgsl")]
pub mod wesl;

pub use chiaro_diagnostic::{
    Diagnostic, Label, LineIndex, Location, Severity, Source, SourceFile, SourceLines, Span,
};
pub use chiaro_ir as ir;
pub use chiaro_lowering as lowering;
pub use chiaro_lowering::devices::Device;
pub use chiaro_lowering::{Requirements, devices, requirements};
#[cfg(feature = "naga31")]
pub use chiaro_naga::naga31;
#[cfg(feature = "reflect")]
pub use chiaro_reflect as reflect;
pub use chiaro_transform as transform;
#[cfg(feature = "wgsl")]
pub use chiaro_wgsl_reader::{Dialect, ReadOptions};

/// The options and files of [`Shader::from_glsl_with`].
#[cfg(feature = "glsl-in")]
pub mod glsl_in {
    pub use chiaro_glsl_reader::{Options, dependencies};
}

/// The options of [`Shader::from_spirv_with`].
#[cfg(feature = "spirv-in")]
pub mod spirv_in {
    pub use chiaro_spirv_reader::{Options, SamplerMove, StorageFormat};
}

pub use error::Error;
#[cfg(feature = "folders")]
pub use load::Loaded;
#[cfg(all(feature = "json", feature = "toml"))]
pub use options_file::OptionsError;
#[cfg(any(feature = "json", feature = "toml"))]
pub use options_file::OptionsFile;
pub use shader::Shader;
#[cfg(feature = "reflect")]
pub use stages::{PipelineOutput, Stages};
pub use target::*;

/// Compiles WGSL for one target. Warnings are dropped: [`Shader::warnings`] has them.
#[cfg(feature = "wgsl")]
pub fn compile(source: &str, target: Target, options: &Options) -> Result<Output, Error> {
    Shader::from_wgsl(source)?.into_output(target, options, &mut transform::Pipeline::new())
}
