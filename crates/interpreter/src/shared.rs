//! The memory that the invocations of one workgroup share.

use chiaro_ir::{Diagnostic, Value};
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::pipeline::Pipeline;
use crate::resources::Resources;

/// The most bytes that the variables and values of one workgroup may take together.
const MAX_HELD: usize = 1 << 30;

/// What the invocations of one workgroup share.
pub(crate) struct Shared<'r> {
    pub(crate) resources: &'r mut Resources,
    /// The bytes of each `workgroup` variable, and which of them have been written.
    pub(crate) workgroup: FxHashMap<Value, (Vec<u8>, Vec<bool>)>,
    pub(crate) steps: u64,
    /// The bytes of all that the workgroup and its running invocations hold.
    pub(crate) held: usize,
}

impl<'r> Shared<'r> {
    pub(crate) fn new(resources: &'r mut Resources) -> Self {
        Self { resources, workgroup: FxHashMap::default(), steps: 0, held: 0 }
    }

    /// Counts a variable or value against the limit on memory before it is made. Returns its size.
    pub(crate) fn hold(&mut self, pipeline: &Pipeline, value: Value) -> Result<usize> {
        let size = pipeline.allowed_size(value)?;
        self.held += size;
        if self.held > MAX_HELD {
            return Err(Diagnostic::error(format!(
                "with this, one workgroup takes {} bytes, and the interpreter allows {MAX_HELD}",
                self.held
            ))
            .at(pipeline.module.span(value)));
        }
        Ok(size)
    }
}
