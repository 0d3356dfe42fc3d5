//! The bridge between Chiaro and naga.
//!
//! In: a `naga::Module` becomes Chiaro's IR, with its strides, offsets and names. Out: the IR
//! becomes a `naga::Module`, for wgpu's `ShaderSource::Naga`.
//!
//! ```
//! use chiaro_naga::naga31;
//!
//! let module = chiaro_ir::Module::parse("fn $main() @compute(8u, 1u, 1u) {\n}\n")?;
//! let theirs = naga31::export(module, &Default::default(), &mut chiaro_transform::Pipeline::new())?;
//! assert_eq!(theirs.entry_points[0].workgroup_size, [8, 1, 1]);
//! assert_eq!(naga31::import(&theirs)?.entry_points().count(), 1);
//! # Ok::<(), chiaro_ir::Diagnostic>(())
//! ```
//!
//! naga breaks its API with each major version, so each has a module and a feature of its own.

#[cfg(feature = "naga31")]
pub mod naga31;
