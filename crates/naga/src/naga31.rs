//! The bridge to naga 31, which wgpu 31 uses.

mod export;
mod import;
mod pairs;

pub use export::{Options, Output, export, export_with};
pub use import::import;
pub use naga;

type Result<T, E = chiaro_ir::Diagnostic> = std::result::Result<T, E>;
