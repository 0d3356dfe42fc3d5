//! One invocation of a shader. It keeps its own stack, so that it can pause at a barrier.

mod atomics;
mod builtins;
mod control;
mod execute;
mod memory;
mod texture;
mod watched;

use chiaro_ir::{AddressSpace, Module, Value};
use rustc_hash::FxHashMap;

use crate::datum::Datum;
use crate::error::Result;
use crate::io::{self, Slots};
use crate::pipeline::Pipeline;
use crate::shared::Shared;

/// An instruction whose block, or whose callee, is running.
#[derive(Clone, Copy)]
struct Scope {
    owner: Value,
    /// For a loop, how many times its body or `continuing` has ended. It is odd within
    /// `continuing`.
    laps: u64,
}

pub(crate) struct Invocation<'p> {
    pub(crate) pipeline: &'p Pipeline<'p>,
    pub(crate) module: &'p Module,
    /// Its `global_invocation_id`.
    pub(crate) id: [u32; 3],
    /// Its `local_invocation_index`.
    pub(crate) lane: u32,
    pub(crate) values: FxHashMap<Value, Datum>,
    /// The memory of its `function`, `private`, input and output variables.
    pub(crate) variables: FxHashMap<Value, Vec<u8>>,
    /// Its share of [`Shared::held`].
    pub(crate) held: usize,
    pub(crate) discarded: bool,
    /// What the entry point returned.
    pub(crate) result: Option<Datum>,
    scopes: Vec<Scope>,
    /// The instruction to run next, or `None` at the end of a block.
    next: Option<Value>,
}

impl<'p> Invocation<'p> {
    pub(crate) fn new(pipeline: &'p Pipeline<'p>) -> Self {
        Self {
            pipeline,
            module: pipeline.module,
            id: [0; 3],
            lane: 0,
            values: FxHashMap::default(),
            variables: FxHashMap::default(),
            held: 0,
            discarded: false,
            result: None,
            scopes: Vec::new(),
            next: pipeline.module.first(pipeline.module[pipeline.entry].body),
        }
    }

    #[must_use]
    pub(crate) fn placed(self, id: [u32; 3], lane: u32) -> Self {
        Self { id, lane, ..self }
    }

    /// An invocation at the start of the entry point, with its parameters and its own variables.
    pub(crate) fn start(
        pipeline: &'p Pipeline<'p>,
        shared: &mut Shared,
        inputs: &Slots,
    ) -> Result<Self> {
        use AddressSpace::*;
        let module = pipeline.module;
        let mut invocation = Self::new(pipeline);
        for param in &module[pipeline.entry].params {
            invocation.hold(shared, param.value)?;
            let bytes = io::scatter(&module.types, module.type_of(param.value), param.io, inputs);
            invocation.values.insert(param.value, bytes.into());
        }
        for &global in &pipeline.globals {
            let ty = module.global_type(global);
            let data = &module[global];
            let is_input = match ty.space() {
                Some(Input) => true,
                Some(Output | Private) => false,
                Some(
                    Function | Workgroup | TaskPayload | Uniform | Storage | Immediate | PixelLocal,
                )
                | None => {
                    continue;
                }
            };
            invocation.hold(shared, data.value)?;
            let bytes = match data.init {
                _ if is_input => io::scatter(&module.types, ty.pointee(), data.io, inputs),
                Some(init) => pipeline.known(init)?.bytes()?.to_vec(),
                None => pipeline.allocate(data.value)?,
            };
            invocation.variables.insert(data.value, bytes);
        }
        Ok(invocation)
    }
}
