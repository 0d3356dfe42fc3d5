//! Which indices into binding arrays may differ between invocations.
//!
//! The graphs of all functions are kept, and each input of a function is joined to what its callers
//! give it. An index may then differ just if a path leads from it to a source.

use chiaro_ir::{CallGraph, Function, Module, Op, Value};

use crate::graph::{Meaning, Node};
use crate::variables::is_local;
use crate::{Analysis, Findings, Scope};

/// What joins the graphs of functions, and the indices in them.
pub(crate) struct Flows {
    /// For each function, the nodes of its inputs.
    inputs: Vec<Vec<Node>>,
    /// The node of an input, and that of what one call gives it.
    edges: Vec<(Node, Node)>,
    /// Each `Index` into a binding array, with the node of its index.
    indices: Vec<(Value, Node)>,
}

/// Each [`Op::Index`] into a binding array whose index is not proved to be the same in a whole
/// workgroup or draw. Only the functions that an entry point reaches are looked at.
pub fn varying_indices(module: &Module) -> Vec<Value> {
    let mut analysis = Analysis::new(module, Scope::Workgroup, &[]);
    let inputs = vec![Vec::new(); module.function_count()];
    analysis.flows = Some(Flows { inputs, edges: Vec::new(), indices: Vec::new() });
    analysis.graph.clear();
    for function in CallGraph::callees_first(module) {
        analysis.function(function, &mut Findings::default());
    }
    let Some(flows) = analysis.flows else { return Vec::new() };
    let varies = analysis.graph.leads_to_source(&flows.edges);
    flows.indices.into_iter().filter(|index| varies(index.1)).map(|index| index.0).collect()
}

impl Analysis<'_> {
    /// A node for one input of a function.
    pub(crate) fn new_input(&mut self, function: Function, meaning: Meaning) -> Node {
        let node = self.graph.leaf(meaning);
        if let Some(flows) = &mut self.flows {
            flows.inputs[function.index()].push(node);
        }
        node
    }

    /// Records what a call gives its callee, in the order in which the callee made its inputs.
    pub(crate) fn note_call(&mut self, inst: Value, callee: Function, args: &[Value]) {
        let Some(mut flows) = self.flows.take() else { return };
        let mut given = vec![self.control];
        for &arg in args {
            given.push(self.nodes[arg.index()]);
            given.extend(is_local(self.module, arg).then(|| self.contents(inst, arg)));
        }
        flows.edges.extend(flows.inputs[callee.index()].iter().copied().zip(given));
        self.flows = Some(flows);
    }

    pub(crate) fn note_index(&mut self, inst: Value) {
        if let Some(flows) = &mut self.flows
            && let Op::Index { base, index } = self.module.op(inst)
            && self.module.types.binding_array_length(self.module.type_of(base)).is_some()
        {
            flows.indices.push((inst, self.nodes[index.index()]));
        }
    }
}
