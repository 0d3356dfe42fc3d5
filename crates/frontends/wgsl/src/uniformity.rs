//! Proves that collective operations are in uniform control flow (WGSL § Uniformity).
//!
//! A collective operation, such as a barrier or a derivative, involves several invocations. Each
//! function becomes a [`Graph`] of what depends on what. What its callers must know is then read
//! off the graph as a [`Summary`], and the memory of the graph is used again for the next function.

mod calls;
mod graph;
mod summary;
mod variables;
mod walk;

use chiaro_diagnostic::Severity;
use chiaro_ir::{BuiltinClass, Function, Module, Op, Value};

use self::graph::{Graph, Node};
use self::summary::{Requirement, Summary};
use self::variables::Variables;
use crate::check::Facts;
use crate::report::Report;

/// The group of invocations within which a uniform value is the same.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// A workgroup, or in a fragment shader a draw.
    Workgroup,
    Subgroup,
}

struct Analysis<'a> {
    module: &'a Module,
    scope: Scope,
    /// The calls that must be uniform within this scope, sorted by value.
    collective_calls: &'a [(Value, Severity)],
    summaries: Vec<Summary>,
    graph: Graph,
    /// The node of each value. That of a pointer stands for its address, not for what it points to.
    nodes: Vec<Node>,
    variables: Variables,
    requirements: Vec<Requirement>,
    /// What it depends on whether control reaches the current point.
    control: Node,
    /// What the result of the function depends on.
    returned: Node,
    /// Each pointer parameter into function memory, with what it holds on return.
    outputs: Vec<(Value, Node)>,
}

/// Functions must come after their callees, as the checker makes them.
pub(crate) fn check(module: &Module, facts: &Facts, report: &mut Report) {
    if !facts.may_diverge {
        return;
    }
    let is_subgroup = |inst| {
        let Op::Builtin { function, .. } = module.op(inst) else { return false };
        function.class() == BuiltinClass::Subgroup
    };
    for scope in [Scope::Workgroup, Scope::Subgroup] {
        let calls = facts
            .collective_calls
            .iter()
            .filter(|call| is_subgroup(call.0) == (scope == Scope::Subgroup));
        let calls: Vec<_> = calls.copied().collect();
        if calls.is_empty() {
            continue;
        }
        let mut analysis = Analysis {
            module,
            scope,
            collective_calls: &calls,
            summaries: Vec::with_capacity(module.function_count()),
            graph: Graph::default(),
            nodes: vec![Node::UNIFORM; module.value_count()],
            variables: Variables::new(module.value_count()),
            requirements: Vec::new(),
            control: Node::UNIFORM,
            returned: Node::UNIFORM,
            outputs: Vec::new(),
        };
        module.functions().for_each(|function: Function| analysis.function(function, report));
    }
}
