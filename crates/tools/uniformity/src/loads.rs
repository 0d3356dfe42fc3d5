//! Which loads keep a barrier from being uniform, although all invocations read the same.
//!
//! WGSL takes every load from writable memory to differ between invocations. But if all of them read
//! one place of shared memory at one point, they get one value unless the shader has a data race.
//! Atomic loads may get one value. A private variable holds one value if every store to it is uniform.
//!
//! So here such a load is no source. It depends on its address, on control flow, and on those stores.
//! A load in the loop that it controls then depends on itself, which does no harm.

use chiaro_ir::{AddressSpace, CallGraph, Function, Module, Stage, Value};

use crate::flows::Flows;
use crate::graph::{Meaning, Node};
use crate::{Analysis, Collective, Findings, Scope};

/// The most bytes that a load outside workgroup memory may have, as it must pass through there.
const MAX_SHARED_SIZE: u32 = 256;

pub(crate) struct Loads {
    /// Whether the current function may use workgroup memory, as no other stage reaches it.
    may_share: bool,
    /// For each module-scope variable, the node for all that is stored to it, if it is private.
    stored: Vec<Node>,
}

/// The loads and calls of `atomicLoad` on which a barrier depends, and which would be uniform if they
/// all were. Each has a uniform address and is then in uniform control flow.
pub fn shareable_loads(module: &Module) -> Vec<Value> {
    let barriers = Collective::Barrier.calls(module);
    let graph = CallGraph::new(module);
    let lacks_workgroups = |&it: &Function| !module[it].stage().is_some_and(Stage::has_workgroups);
    let mut may_share = vec![true; module.function_count()];
    for function in graph.reachable(module.entry_points().filter(lacks_workgroups)) {
        may_share[function.index()] = false;
    }

    let mut analysis = Analysis::new(module, Scope::Workgroup, &barriers);
    analysis.graph.clear();
    let stored = (0..module.global_count()).map(|_| analysis.graph.leaf(Meaning::Join)).collect();
    analysis.flows = Some(Flows::new(module));
    analysis.loads = Some(Loads { may_share: false, stored });
    for function in graph.reachable(module.functions()) {
        if let Some(loads) = &mut analysis.loads {
            loads.may_share = may_share[function.index()];
        }
        analysis.function(function, &mut Findings::default());
    }

    let (graph, Some(flows)) = (analysis.graph, analysis.flows) else { return Vec::new() };
    let varies = graph.leads_to_source(&flows.edges);
    let needed = graph.reached_from(flows.required, &flows.edges).filter(|&node| !varies(node));
    let as_load = |node| if let Meaning::Load(it) = graph.meaning(node) { Some(it) } else { None };
    needed.filter_map(as_load).collect()
}

impl Analysis<'_> {
    /// The node for what `reader` finds in writable memory outside its function.
    pub(crate) fn writable_contents(&mut self, reader: Value, pointer: Value) -> Node {
        use AddressSpace::*;
        let is_small = || self.module.types.size(self.module.type_of(reader)) <= MAX_SHARED_SIZE;
        let can_share = self.loads.as_ref().is_some_and(|loads| loads.may_share)
            && match self.module.type_of(pointer).space() {
                Some(Workgroup) => true,
                Some(Storage) => is_small(),
                Some(Private) => is_small() && self.stored_to(pointer).is_some(),
                Some(
                    Function | Uniform | Immediate | PixelLocal | TaskPayload | Input | Output,
                )
                | None => false,
            };
        if !can_share {
            return self.graph.leaf(Meaning::Source(reader));
        }
        let load = self.graph.add(Meaning::Load(reader), self.nodes[pointer.index()], self.control);
        if let Some(stored) = self.stored_to(pointer) {
            self.note_edge(load, stored);
        }
        load
    }

    /// Records a store to memory outside the function.
    pub(crate) fn note_store(&mut self, pointer: Value, value: Value) {
        if let Some(stored) = self.stored_to(pointer) {
            let value = self.here(value);
            self.note_edge(stored, value);
            self.note_edge(stored, self.nodes[pointer.index()]);
        }
    }

    /// Records that a callee may store anything to the private variables that it is passed.
    pub(crate) fn note_escapes(&mut self, call: Value, args: &[Value]) {
        for &arg in args {
            if let Some(stored) = self.stored_to(arg) {
                let anything = self.graph.leaf(Meaning::Source(call));
                self.note_edge(stored, anything);
            }
        }
    }

    /// The node for all that is stored to the private variable that a pointer is known to be in.
    fn stored_to(&self, pointer: Value) -> Option<Node> {
        let loads = self.loads.as_ref()?;
        let global = self.module.as_global(self.module.root(pointer))?;
        let is_private = self.module.type_of(pointer).space() == Some(AddressSpace::Private);
        is_private.then(|| loads.stored[global.index()])
    }
}
