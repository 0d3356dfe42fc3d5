//! Shaders in many files, with WESL's imports and conditions.
//!
//! ```
//! use chiaro::wesl::{Memory, Project};
//! use chiaro::{Options, ReadOptions, Shader, Target};
//!
//! let files = Memory::default()
//!     .with_file("fog.wesl", "@if(FOG) const density = 0.1; @else const density = 0.0;")
//!     .with_file("sky.wesl", "@fragment fn main() -> @location(0) vec4f { return vec4(super::fog::density); }");
//!
//! // The project parses each file once, for all variants and threads.
//! let project = Project::new(files);
//! for fog in [false, true] {
//!     let shader = Shader::from_wesl(&project, "package::sky", &ReadOptions::default().with_feature("FOG", fog))?;
//!     shader.compile(Target::Spirv, &Options::default())?;
//! }
//! # Ok::<(), chiaro::Error>(())
//! ```
//!
//! The feature `folders` adds `Folders`, which reads modules from a file system.

#[cfg(feature = "folders")]
pub use chiaro_folders::{Folders, ManifestError};
pub use chiaro_wgsl_reader::wesl::{File, Linked, Memory, Project, Resolver};
