//! The conformance suites, and the harnesses that run Chiaro's output. See `docs/conformance.md`.

#![expect(
    clippy::wildcard_enum_match_arm,
    clippy::match_wildcard_for_single_variants,
    reason = "a harness that gets a new variant wrong fails its cases, and ships nothing"
)]

pub mod cases;
pub mod compile;
#[cfg(test)]
mod extension_table;
pub mod harness;
pub mod lists;
pub mod orders;
pub mod readers;
pub mod runner;
pub mod suites;
pub mod tools;

use std::path::Path;

/// The root of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("the runner lies in the workspace")
}
