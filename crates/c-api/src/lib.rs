//! Chiaro for C and C++. `docs/c-library.md` is its manual.
//!
//! cbindgen writes `include/chiaro.h` from this crate, so the public items have C's names, and their
//! comments speak to a C programmer. Run `cargo xtask c-library --bless` after changing one.
//!
//! # Safety
//!
//! Every function relies on the contract at the top of the header, which is in `header/cbindgen.toml`: a
//! pointer is null or points to what its type says, and a handle is not used once it is freed. Most handles
//! cross as `Option<&T>` or `Option<Box<T>>`, which have the layout of a pointer that may be null.

#![allow(unsafe_code, reason = "C calls this crate with raw pointers")]
#![allow(non_camel_case_types, reason = "the header takes its names from here")]
#![allow(clippy::missing_safety_doc, reason = "all functions share the contract above")]
#![deny(clippy::undocumented_unsafe_blocks)]

// The header has its functions in the order of these modules.
mod options;
mod shader;

mod compile;
mod output;

mod diagnostic;
mod log;
mod project;

mod call;
mod pointers;

use std::ffi::c_char;

pub use self::compile::*;
pub use self::diagnostic::*;
pub use self::log::*;
pub use self::options::*;
pub use self::output::*;
pub use self::project::*;
pub use self::shader::*;

/// The library's version, such as "0.1.0". The string lives as long as the library is loaded.
#[unsafe(no_mangle)]
pub extern "C" fn chiaro_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
