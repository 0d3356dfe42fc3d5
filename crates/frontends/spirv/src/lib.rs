//! The front end for SPIR-V.

mod options;

use chiaro_diagnostic::Source;
use chiaro_ir::{Diagnostic, Module};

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
pub fn read(_binary: &[u8], _options: &Options) -> Result<Parsed, Error> {
    Err(Error { diagnostic: Diagnostic::error("the reader has only its interface"), source: None })
}
