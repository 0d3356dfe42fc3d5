//! Reads from a function's graph what its callers must know, and reports the errors within it.

use chiaro_diagnostic::Severity;
use chiaro_ir::{BuiltinClass, Diagnostic, Op, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::graph::{Meaning, Node};
use super::{Analysis, Findings};

/// How many branches a message shows on the way to the non-uniform value.
const SHOWN_BRANCHES: usize = 3;

/// What a caller gives a function.
#[derive(Clone, Copy)]
pub(super) enum Input {
    CallSite,
    Param(u8),
    Contents(u8),
}

/// An input that must be uniform.
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub(super) input: Input,
    pub(super) severity: Severity,
    /// The call of a builtin function that asks for it.
    pub(super) origin: Value,
    /// Whether that function needs its last argument to be uniform, rather than control flow.
    pub(super) argument: bool,
}

/// A node that must be uniform because of a call in this function.
#[derive(Clone, Copy)]
pub(super) struct Requirement {
    pub(super) node: Node,
    pub(super) need: Need,
    pub(super) call: Value,
}

/// What a result of a function, or something that it writes through a pointer, depends on.
#[derive(Default)]
pub(super) struct Dependencies {
    pub(super) inputs: SmallVec<[Input; 8]>,
    /// What makes it non-uniform whatever the inputs are.
    pub(super) source: Option<Value>,
    /// A node that leads to the loads which must be made uniform for it to be.
    pub(super) loads: Node,
}

#[derive(Default)]
pub(super) struct Summary {
    pub(super) needs: Vec<Need>,
    pub(super) result: Dependencies,
    /// What the pointer parameters into function memory point to on return, without duplicates.
    pub(super) outputs: Vec<Dependencies>,
    /// For each of those parameters, its place in `outputs`.
    pub(super) output_of: Vec<usize>,
}

fn as_input(meaning: Meaning) -> Option<Input> {
    match meaning {
        Meaning::CallSite => Some(Input::CallSite),
        Meaning::Param(index) => Some(Input::Param(index)),
        Meaning::Contents(index) => Some(Input::Contents(index)),
        Meaning::Join
        | Meaning::Branch(_)
        | Meaning::Source(_)
        | Meaning::Callee(..)
        | Meaning::Load(_)
        | Meaning::CalleeLoads => None,
    }
}

fn as_source(meaning: Meaning) -> Option<Value> {
    if let Meaning::Source(value) | Meaning::Callee(value, _) = meaning {
        Some(value)
    } else {
        None
    }
}

/// How to mend a call of this class that is not in uniform control flow.
fn help(class: BuiltinClass) -> &'static str {
    use BuiltinClass::*;
    match class {
        Sample => {
            "sample before the branch, use `textureSampleLevel`, \
             or allow it with `diagnostic(off, derivative_uniformity)`"
        }
        Derivative => {
            "take the derivative before the branch, \
             or allow it with `diagnostic(off, derivative_uniformity)`"
        }
        Subgroup => {
            "move the call out of the branch, \
             or allow it with `diagnostic(off, subgroup_uniformity)`"
        }
        Barrier | Math | Texture | Atomic | Buffer | RayQuery | RayHit | Mesh | Hint
        | Interlock => {
            "all invocations must reach it together; \
             `workgroupUniformLoad` gives a uniform value from workgroup memory"
        }
    }
}

impl Analysis<'_> {
    pub(super) fn summarize(&mut self, findings: &mut Findings) -> Summary {
        let mut summary = Summary::default();
        // One search serves all requirements, so each node is visited for only one of them and each
        // source is reported once. The most severe requirements go first.
        let mut requirements = std::mem::take(&mut self.requirements);
        requirements.sort_by_key(|requirement| std::cmp::Reverse(requirement.need.severity));
        self.graph.start_search();
        for requirement in requirements.drain(..) {
            let mut source = None;
            self.graph.explore(requirement.node, |node, meaning| {
                source = source.or(as_source(meaning).map(|_| node));
                summary
                    .needs
                    .extend(as_input(meaning).map(|input| Need { input, ..requirement.need }));
            });
            if let Some(source) = source.filter(|_| findings.wants(requirement.need.severity)) {
                findings.diagnostics.push(self.explain(requirement, source));
            }
        }
        self.requirements = requirements;
        summary.result = self.dependencies(self.returned);
        let mut known = FxHashMap::default();
        for at in 0..self.outputs.len() {
            let node = self.outputs[at].1;
            summary.output_of.push(*known.entry(node).or_insert_with(|| {
                summary.outputs.push(self.dependencies(node));
                summary.outputs.len() - 1
            }));
        }
        summary
    }

    fn dependencies(&mut self, node: Node) -> Dependencies {
        let mut dependencies = Dependencies::default();
        self.graph.start_search();
        let mut loads = Vec::new();
        self.graph.explore(node, |node, meaning| {
            loads
                .extend(matches!(meaning, Meaning::Load(_) | Meaning::CalleeLoads).then_some(node));
            dependencies.source = dependencies.source.or(as_source(meaning));
            dependencies.inputs.extend(as_input(meaning));
        });
        for load in loads {
            dependencies.loads = self.graph.join(dependencies.loads, load);
        }
        dependencies
    }

    /// The diagnostic, whose labels lead from the call through the branches to the non-uniform
    /// value.
    #[cold]
    fn explain(&self, Requirement { need, call, .. }: Requirement, source: Node) -> Diagnostic {
        let module = self.module;
        let name = self.callee(need.origin);
        let message = if need.argument {
            format!("the last argument of `{name}` must be uniform")
        } else {
            format!("`{name}` must be called in uniform control flow")
        };
        let mut diagnostic = Diagnostic::new(need.severity, message).at(module.span(need.origin));
        if call != need.origin {
            let through = if matches!(need.input, Input::CallSite) {
                "is reached through"
            } else {
                "depends on an argument of"
            };
            diagnostic = diagnostic.with_label(
                module.span(call),
                format!("it {through} this call of `{}`", self.callee(call)),
            );
        }
        for branch in self.graph.branches_to(source).into_iter().take(SHOWN_BRANCHES) {
            diagnostic = diagnostic
                .with_label(module.span(branch), "control flow depends on this condition");
        }
        let mut cause = as_source(self.graph.meaning(source));
        if let Meaning::Callee(inst, function) = self.graph.meaning(source) {
            diagnostic = diagnostic.with_label(module.span(inst), self.describe(inst));
            let summary = &self.summaries[function.index()];
            cause = std::iter::once(&summary.result)
                .chain(&summary.outputs)
                .find_map(|dependencies| dependencies.source);
        }
        diagnostic = cause.into_iter().fold(diagnostic, |diagnostic, cause| {
            diagnostic.with_label(module.span(cause), self.describe(cause))
        });
        let Op::Builtin { function, .. } = module.op(need.origin) else { return diagnostic };
        diagnostic.with_help(help(function.class()))
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "only calls have a callee")]
    fn callee(&self, call: Value) -> &str {
        match self.module.op(call) {
            Op::Builtin { function, .. } => function.name(),
            Op::Call { function, .. } => self.module.function_name(function),
            _ => "",
        }
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "every other source is a call")]
    fn describe(&self, source: Value) -> String {
        let name = |value| {
            let name = self.module.name_str(self.module.root(value));
            name.map_or("this buffer".into(), |name| format!("`{name}`"))
        };
        match self.module.op(source) {
            Op::Param => format!("the input {} may differ between invocations", name(source)),
            Op::Load(pointer) => format!(
                "{} is writable memory, so what is read may differ between invocations",
                name(pointer)
            ),
            _ => {
                format!("what `{}` gives back may differ between invocations", self.callee(source))
            }
        }
    }
}
