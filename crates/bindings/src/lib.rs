//! What a host program needs of a shader, as declarations in its own language.
//!
//! ```
//! use chiaro_bindings::{Bindings, Language, Options};
//! use chiaro_wgsl_reader::{ReadOptions, parse_with};
//!
//! let source = "
//!     struct Light { power: f32, color: vec3f }
//!     @group(0) @binding(1) var<uniform> light: Light;";
//! let module = parse_with(source, &ReadOptions::default().with_declarations(true)).unwrap().module;
//!
//! let rust = Bindings::of(&module)?.write(Language::Rust, &Options::default());
//! assert!(rust.contains("pub const fn new(power: f32, color: [f32; 3]) -> Self"));
//! assert!(rust.contains("offset_of!(Light, color) == 16"));
//! # Ok::<(), chiaro_ir::Diagnostic>(())
//! ```
//!
//! `gather` makes every decision about layouts, once, and leaves a `Model`. Each language only spells it.

mod c;
mod gather;
mod model;
mod names;
mod rust;
mod text;
mod typescript;

use chiaro_ir::{Diagnostic, Module};

/// A language that hosts are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// For wgpu 31, `bytemuck` and `half`.
    Rust,
    /// For `@webgpu/types`.
    TypeScript,
    /// A header that is valid as C11 and as C++17.
    C,
}

/// How the declarations are written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// For C, which has no modules, the first word of every name. By default there is none.
    pub prefix: String,
}

impl Options {
    /// Sets [`prefix`](Self::prefix).
    #[must_use]
    pub fn with_prefix(self, prefix: impl Into<String>) -> Self {
        Self { prefix: prefix.into() }
    }
}

/// The shaders whose declarations are to be written together.
#[derive(Clone, Debug)]
pub struct Bindings<'m> {
    modules: Vec<&'m Module>,
}

impl<'m> Bindings<'m> {
    /// The bindings of one valid module. They have its constants and doc comments if it has its
    /// [`declarations`](Module::declarations).
    pub fn of(module: &'m Module) -> Result<Self, Diagnostic> {
        Self { modules: Vec::new() }.and(module)
    }

    /// Adds the module with another stage of the same pipeline. The stages share their bind groups,
    /// and the structs that both declare alike.
    pub fn and(mut self, module: &'m Module) -> Result<Self, Diagnostic> {
        gather::check_limits(module)?;
        self.modules.push(module);
        Ok(self)
    }

    /// The text of a source file.
    pub fn write(&self, language: Language, options: &Options) -> String {
        let model = gather::model(&self.modules);
        match language {
            Language::Rust => rust::write(&model),
            Language::TypeScript => typescript::write(&model),
            Language::C => c::write(&model, &options.prefix),
        }
    }
}
