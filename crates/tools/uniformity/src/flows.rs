//! Joins the graphs of all functions into one.
//!
//! The graphs are kept, and each input of a function gets an edge to what each caller gives it. These
//! edges stay outside the [`Graph`](crate::graph::Graph), so that a search for a summary ends with
//! its own function.

use chiaro_ir::{Function, Module, Value};

use crate::Analysis;
use crate::graph::{Meaning, Node};
use crate::variables::is_local;

pub(crate) struct Flows {
    /// For each function, the nodes of its inputs.
    inputs: Vec<Vec<Node>>,
    /// A node, and one of another function on which it depends.
    pub(crate) edges: Vec<(Node, Node)>,
    /// Each `Index` into a binding array, with the node of its index.
    pub(crate) indices: Vec<(Value, Node)>,
    /// The nodes that a call of a builtin function needs to be uniform.
    pub(crate) required: Vec<Node>,
}

impl Flows {
    pub(crate) fn new(module: &Module) -> Self {
        let inputs = vec![Vec::new(); module.function_count()];
        Self { inputs, edges: Vec::new(), indices: Vec::new(), required: Vec::new() }
    }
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

    /// Records that `from` depends on a node of another function.
    pub(crate) fn note_edge(&mut self, from: Node, to: Node) {
        if let Some(flows) = &mut self.flows {
            flows.edges.push((from, to));
        }
    }
}
