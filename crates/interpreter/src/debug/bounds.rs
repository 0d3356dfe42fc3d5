//! The places at which something was out of bounds.

use std::collections::BTreeMap;

use chiaro_ir::{Diagnostic, Module, Value};

use super::names::{Site, triple};
use super::warning;

#[derive(Default)]
pub(crate) struct Bounds {
    /// For each place, the warning about the first time, and how many times there were.
    found: BTreeMap<Site, (Diagnostic, u64)>,
}

impl Bounds {
    /// Notes that `inst` went out of bounds. `describe` is called only the first time at a place.
    pub(crate) fn meet(
        &mut self,
        module: &Module,
        inst: Value,
        invocation: [u32; 3],
        describe: impl FnOnce() -> String,
    ) {
        let first = || {
            let message = format!("in invocation {}, {}", triple(invocation), describe());
            (warning(message).at(module.span(inst)), 0)
        };
        self.found.entry(Site::of(module, inst)).or_insert_with(first).1 += 1;
    }

    pub(super) fn into_warnings(self) -> impl Iterator<Item = Diagnostic> {
        self.found.into_values().map(|(warning, times)| match times {
            1 => warning,
            _ => warning.with_note(format!("this is the first of {times} times at this place")),
        })
    }
}
