//! Shaders in many files, with the imports and conditions of [WESL](https://github.com/webgpu-tools/wesl-spec).
//!
//! ```
//! use chiaro_wgsl_reader::ReadOptions;
//! use chiaro_wgsl_reader::wesl::{File, Memory, Project};
//!
//! let files = Memory::default()
//!     .with_file("main.wesl", "import package::color::tint;\n@fragment fn main() -> @location(0) vec4f { return tint; }")
//!     .with_file("color.wesl", "@if(RED) const tint = vec4f(1, 0, 0, 1);\n@else const tint = vec4f(1);");
//! let project = Project::new(files);
//! let red = project.link("package::main", &ReadOptions::default().with_feature("RED", true));
//! assert!(red.result.unwrap().module.to_string().contains("(1.0f, 0.0f, 0.0f, 1.0f)"));
//!
//! let stale = project.replace("package::color", File::new("color.wesl", "const tint = vec4f();"));
//! assert_eq!(stale, ["package::main"]);
//! ```
//!
//! A [`Project`] parses each file once, and keeps its conditions in the tree. For each variant, the
//! linker follows names from the root's entry points, and copies the live parts of what it reaches
//! into one plain tree. The checker takes that as it takes the tree of a single file.
//!
//! A module is named by its path, such as `bevy_pbr::render::pbr`, whose first part is its package.
//! A package without a name is called `package`.

pub(crate) mod conditions;
mod link;
mod project;
mod resolver;
pub(crate) mod syntax;

#[doc(hidden)]
pub use self::link::Outline;
pub use self::project::{Linked, Project};
pub use self::resolver::{File, Memory, Resolver};
