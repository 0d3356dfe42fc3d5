//! Declarations for a host in Rust, TypeScript or C. docs/bindings.md says what they hold.
//!
//! ```
//! use chiaro::bindings::Language;
//! use chiaro::{ReadOptions, Shader};
//!
//! let source = "const tile = 8u; @compute @workgroup_size(tile, tile) fn blur() {}";
//! let shader = Shader::from_wgsl_with(source, &ReadOptions::default().with_declarations(true))?;
//! let rust = shader.bindings(Language::Rust, &Default::default(), &Default::default())?;
//! assert!(rust.contains("pub const tile: u32 = 8;"));
//! # Ok::<(), chiaro::Error>(())
//! ```

use chiaro_bindings::Bindings;
pub use chiaro_bindings::{Language, Options};
use chiaro_ir::Module;
use chiaro_transform::Pipeline;

use crate::{Diagnostic, Error, Shader};

impl Shader {
    /// The source of the shader's structs, constants, overrides, bind groups and entry points in a host's
    /// language. WGSL and WESL must have been read with `ReadOptions::declarations`.
    ///
    /// Of `options`, those count that change what a host sees: the entry point, the overrides, the sizes
    /// of binding arrays and `remap_bindings`.
    pub fn bindings(
        &self,
        language: Language,
        spelling: &Options,
        options: &crate::Options,
    ) -> Result<String, Error> {
        let (shader, options) = self.specialized(options)?;
        let refuse = |error| Error::from(error).in_files(shader.files());
        let module = shader.as_hosts_see_it(&options).map_err(refuse)?;
        Ok(Bindings::of(&module).map_err(refuse)?.write(language, spelling))
    }

    pub(crate) fn as_hosts_see_it(&self, options: &crate::Options) -> Result<Module, Diagnostic> {
        if self.module.is_from_wgsl && self.module.declarations.is_none() {
            return Err(Diagnostic::error(
                "the shader's constants and comments have not been kept",
            )
            .with_help("read it with `ReadOptions::default().with_declarations(true)`"));
        }
        let (mut module, pipeline) = (self.module.clone(), &mut Pipeline::new());
        chiaro_lowering::select_keeping_overrides(&mut module, &options.shared, pipeline)?;
        chiaro_lowering::remap(&mut module, &options.shared, pipeline)?;
        Ok(module)
    }
}
