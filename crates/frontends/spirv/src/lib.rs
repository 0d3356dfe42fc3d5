//! The front end for SPIR-V. It takes what glslang, DXC, Slang and spirv-opt write for Vulkan, and it
//! keeps SPIR-V's meaning. What the IR cannot say is refused by name.
//!
//! ```
//! let error = chiaro_spirv_reader::read(&[3, 2, 0x23, 7, 0, 0, 1, 0], &Default::default()).unwrap_err();
//! assert_eq!(error.diagnostic.message(), "invalid SPIR-V: the binary is cut short");
//! assert_eq!(error.diagnostic.notes(), ["at word 2 of the SPIR-V"]);
//! ```
//!
//! | Step | Module | Job |
//! |---|---|---|
//! | 1 | `binary` | Finds the instructions, and where each id, decoration, function and block is |
//! | 2 | `uses` | Finds how each variable is used, which decides its type in the IR |
//! | 3 | `declarations` | Constants, overrides, types with their layouts, and resources |
//! | 4 | `interface`, `functions` | Each entry point, and then the functions that it calls |
//! | | `control`, `instructions`, `values` | The body of one function |
//! | 5 | | The IR's verifier, and then the pass `tidy` |

#![expect(
    clippy::wildcard_enum_match_arm,
    reason = "SPIR-V's enums have hundreds of variants, and whatever is not named is refused"
)]

mod binary;
mod control;
mod declarations;
mod functions;
mod instructions;
mod interface;
mod options;
mod reader;
mod refusal;
mod uses;
mod values;

use chiaro_diagnostic::Source;
use chiaro_ir::{BuiltinValue, Diagnostic, Module};
use chiaro_tidy::Tidy;
use chiaro_transform::{Mark, Pipeline};

use crate::binary::{Binary, Lines, Outline};

pub use options::{Options, SamplerMove, StorageFormat};

/// A shader that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// It is valid.
    pub module: Module,
    /// The source text that the binary carries, if it has any. The module's spans point into it.
    pub source: Option<Source>,
    /// Each sampler that got a binding of its own.
    pub samplers: Vec<SamplerMove>,
    /// The `SpecId` of each specialisation constant that could not become an override, because it is
    /// the length of an array, say. To give one a value, read the binary again with
    /// [`Options::fixed_constants`].
    pub fixed_constants: Vec<u32>,
    /// Tells a person of those two, and of all else that the host must do differently.
    pub remarks: Vec<Diagnostic>,
}

/// Why a binary was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The cause. A note gives the offset of the instruction, in words.
    pub diagnostic: Diagnostic,
    /// The source text that the binary carries, if the diagnostic points into it.
    pub source: Option<Source>,
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.diagnostic.fmt(f)
    }
}

impl std::error::Error for Error {}

/// Reads a binary of SPIR-V 1.0 to 1.6 for Vulkan, in either byte order.
pub fn read(binary: &[u8], options: &Options) -> Result<Parsed, Error> {
    let binary = Binary::new(binary).map_err(|error| Error {
        diagnostic: Lines::default().explain(None, error),
        source: None,
    })?;
    read_binary(&binary, options).map_err(|error| {
        let lines = Lines::of(&binary);
        let diagnostic = lines.explain(Some(&binary), error);
        Error { source: lines.source.filter(|_| !diagnostic.span().is_none()), diagnostic }
    })
}

/// In Vulkan a shader's depth is not clamped to the viewport, and under sample shading its position
/// is the sample's. These marks keep the back ends from applying WebGPU's rules.
fn keep_vulkan_fragments(module: &mut Module) {
    if module.entry_points().any(|entry| module.has_builtin(entry, BuiltinValue::FragDepth)) {
        module.add_mark(Mark::DEPTH_CLAMP.pass());
    }
    if module.entry_points().any(|entry| module.shades_samples(entry)) {
        module.add_mark(Mark::PIXEL_CENTER.pass());
    }
}

fn read_binary(binary: &Binary, options: &Options) -> Result<Parsed, Diagnostic> {
    let outline = Outline::new(binary)?;
    let mut parsed = reader::read(&outline, options)?;
    Pipeline::new().run(&Tidy::default(), &mut parsed.module)?;
    keep_vulkan_fragments(&mut parsed.module);
    // The module was verified before the pass, and a pass keeps a module valid.
    debug_assert_eq!(parsed.module.verify(), Ok(()));
    let lines = if outline.has_text { Lines::of(binary) } else { Lines::default() };
    lines.relocate(&mut parsed.module);
    parsed.module.assume_valid();
    Ok(Parsed { source: lines.source, ..parsed })
}
