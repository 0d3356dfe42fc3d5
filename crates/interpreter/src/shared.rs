//! The memory that the invocations of one workgroup share.

use chiaro_ir::{Diagnostic, Value};
use rustc_hash::FxHashMap;

use crate::debug::{Clock, Races, Watch};
use crate::error::Result;
use crate::options::Options;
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
    /// What `steps` was when the workgroup started.
    pub(crate) first_step: u64,
    pub(crate) is_out_of_steps: bool,
    pub(crate) watch: Option<Watch<'r>>,
    /// The bytes of all that the workgroup and its running invocations hold.
    pub(crate) held: usize,
}

impl<'r> Shared<'r> {
    pub(crate) fn new(resources: &'r mut Resources) -> Self {
        Self {
            resources,
            workgroup: FxHashMap::default(),
            steps: 0,
            first_step: 0,
            is_out_of_steps: false,
            watch: None,
            held: 0,
        }
    }

    /// Counts one instruction against the step limits.
    pub(crate) fn step(&mut self, options: &Options) -> Result<()> {
        self.steps += 1;
        if self.steps > options.step_limit {
            return Err(self.out_of_steps("the shader", options.step_limit));
        }
        if self.steps - self.first_step > options.workgroup_step_limit {
            return Err(self.out_of_steps("a workgroup", options.workgroup_step_limit));
        }
        Ok(())
    }

    pub(crate) fn out_of_steps(&mut self, what: &str, limit: u64) -> Diagnostic {
        self.is_out_of_steps = true;
        Diagnostic::error(format!("{what} did not end within {limit} steps"))
    }

    pub(crate) fn races(&mut self) -> Option<&mut Races> {
        self.watch.as_mut()?.races.as_mut()
    }

    /// Tells the search for races, if there is one, that a workgroup starts or a barrier opens.
    pub(crate) fn advance_clock(&mut self, advance: impl FnOnce(&mut Clock)) {
        if let Some(clock) = self.races().and_then(Races::clock) {
            advance(clock);
        }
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
