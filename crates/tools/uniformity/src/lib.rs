//! Which values and which control flow are the same in all invocations (WGSL § Uniformity).
//!
//! A collective operation, such as a barrier or a derivative, involves several invocations, which must
//! all reach it. Each function becomes a graph of what depends on what. What its callers must know is
//! then read off the graph as a summary.
//!
//! ```
//! let text = "\
//! var %maps: binding_array<sampler, 4> @binding(0, 0)
//! fn $main(%i: u32 @builtin(local_invocation_index)) @compute(4u, 1u, 1u) {
//!   %own: sampler = index %maps, %i
//!   %shared: sampler = index %maps, 1u
//! }
//! ";
//! let module = chiaro_ir::Module::parse(text)?;
//! let varying = chiaro_uniformity::varying_indices(&module);
//! assert_eq!(varying.iter().map(|&it| module.name_str(it)).collect::<Vec<_>>(), [Some("own")]);
//! # Ok::<(), chiaro_ir::Diagnostic>(())
//! ```

mod behavior;
mod calls;
mod collective;
mod flows;
mod graph;
mod indices;
mod loads;
mod summary;
mod variables;
mod walk;

use chiaro_diagnostic::Severity;
use chiaro_ir::{Builtin, BuiltinClass, Diagnostic, Function, Module, Op, Value};

use self::flows::Flows;
use self::graph::{Graph, Node};
use self::loads::Loads;
use self::summary::{Requirement, Summary};
use self::variables::Variables;

pub use self::behavior::Behavior;
pub use self::collective::Collective;
pub use self::indices::varying_indices;
pub use self::loads::shareable_loads;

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
    /// Whether the current function is the entry point of a stage with workgroups.
    has_workgroups: bool,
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
    /// Only for [`varying_indices`] and [`shareable_loads`], which keep the graphs of all functions.
    flows: Option<Flows>,
    /// Only for [`shareable_loads`].
    loads: Option<Loads>,
}

impl<'a> Analysis<'a> {
    fn new(module: &'a Module, scope: Scope, collective_calls: &'a [(Value, Severity)]) -> Self {
        Self {
            module,
            scope,
            collective_calls,
            has_workgroups: false,
            summaries: std::iter::repeat_with(Summary::default)
                .take(module.function_count())
                .collect(),
            graph: Graph::default(),
            nodes: vec![Node::UNIFORM; module.value_count()],
            variables: Variables::new(module.value_count()),
            requirements: Vec::new(),
            control: Node::UNIFORM,
            returned: Node::UNIFORM,
            outputs: Vec::new(),
            flows: None,
            loads: None,
        }
    }
}

/// Explains each of these calls of builtin functions that may not be in uniform control flow, with the
/// severity given for it. It stops after `limit` of each severity.
///
/// The calls must be in the order of their values, and functions must come after their callees.
pub fn check(module: &Module, calls: &[(Value, Severity)], limit: usize) -> Vec<Diagnostic> {
    check_in_order(module, || module.functions(), calls, limit)
}

fn check_in_order<I: Iterator<Item = Function>>(
    module: &Module,
    callees_first: impl Fn() -> I,
    calls: &[(Value, Severity)],
    limit: usize,
) -> Vec<Diagnostic> {
    let scope_of = |inst| {
        let Op::Builtin { function, .. } = module.op(inst) else { return Scope::Workgroup };
        let is_subgroup =
            function.class() == BuiltinClass::Subgroup || function == Builtin::SubgroupBarrier;
        if is_subgroup { Scope::Subgroup } else { Scope::Workgroup }
    };
    let mut findings = Findings { diagnostics: Vec::new(), limit };
    for scope in [Scope::Workgroup, Scope::Subgroup] {
        let calls: Vec<_> =
            calls.iter().copied().filter(|call| scope_of(call.0) == scope).collect();
        if calls.is_empty() {
            continue;
        }
        let mut analysis = Analysis::new(module, scope, &calls);
        for function in callees_first() {
            // The memory of one graph serves all functions.
            analysis.graph.clear();
            analysis.function(function, &mut findings);
        }
    }
    findings.diagnostics
}

/// The diagnostics so far, and how many of each severity are wanted.
#[derive(Default)]
struct Findings {
    diagnostics: Vec<Diagnostic>,
    limit: usize,
}

impl Findings {
    fn wants(&self, severity: Severity) -> bool {
        self.diagnostics.iter().filter(|it| it.severity() == severity).count() < self.limit
    }
}
