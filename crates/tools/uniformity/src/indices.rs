//! Which indices into binding arrays may differ between invocations.
//!
//! An index may differ just if a path leads from it to a source, in the graph of all functions.

use chiaro_ir::{CallGraph, Module, Op, Value};

use crate::flows::Flows;
use crate::{Analysis, Findings, Scope};

/// Each [`Op::Index`] into a binding array whose index is not proved to be the same in a whole
/// workgroup or draw. Only the functions that an entry point reaches are looked at.
pub fn varying_indices(module: &Module) -> Vec<Value> {
    let mut analysis = Analysis::new(module, Scope::Workgroup, &[]);
    analysis.flows = Some(Flows::new(module));
    analysis.graph.clear();
    for function in CallGraph::callees_first(module) {
        analysis.function(function, &mut Findings::default());
    }
    let Some(flows) = analysis.flows else { return Vec::new() };
    let varies = analysis.graph.leads_to_source(&flows.edges);
    flows.indices.into_iter().filter(|index| varies(index.1)).map(|index| index.0).collect()
}

impl Analysis<'_> {
    pub(crate) fn note_index(&mut self, inst: Value) {
        if let Some(flows) = &mut self.flows
            && let Op::Index { base, index } = self.module.op(inst)
            && self.module.types.binding_array_length(self.module.type_of(base)).is_some()
        {
            flows.indices.push((inst, self.nodes[index.index()]));
        }
    }
}
