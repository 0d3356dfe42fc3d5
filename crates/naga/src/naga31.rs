//! The bridge to naga 31, which wgpu 31 uses.

mod export;
mod import;
mod pairs;

pub use export::{Options, Output, export, export_with};
pub use import::import;
#[cfg(feature = "spirv-in")]
pub(crate) use import::import_without_spans;
pub use naga;
#[cfg(feature = "glsl-in")]
pub(crate) use pairs::STAGES;

type Result<T, E = chiaro_ir::Diagnostic> = std::result::Result<T, E>;
