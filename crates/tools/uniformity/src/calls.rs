//! Calls (WGSL § Uniformity Rules for Function Calls).

use chiaro_ir::{Access, Builtin, BuiltinClass, Function, TextureClass, Value};
use smallvec::SmallVec;

use super::graph::{Meaning, Node};
use super::summary::{Dependencies, Input, Need, Requirement};
use super::variables::is_local;
use super::{Analysis, Scope};

impl Analysis<'_> {
    /// Records what a call of a builtin function requires, and returns the node of its result.
    pub(super) fn builtin(&mut self, inst: Value, function: Builtin, args: &[Value]) -> Node {
        use Builtin::*;
        if let Ok(found) = self.collective_calls.binary_search_by_key(&inst, |call| call.0) {
            let need = Need {
                input: Input::CallSite,
                severity: self.collective_calls[found].1,
                origin: inst,
                argument: false,
            };
            self.require(Requirement { node: self.control, need, call: inst });
            if let (
                WorkgroupUniformLoad | SubgroupShuffleUp | SubgroupShuffleDown | SubgroupShuffleXor,
                Some(last),
            ) = (function, args.last())
            {
                self.require(Requirement {
                    node: self.nodes[last.index()],
                    need: Need { argument: true, ..need },
                    call: inst,
                });
            }
        }
        if let (AtomicLoad, &[pointer]) = (function, args) {
            return self.writable_contents(inst, pointer);
        }
        // Whether the result may differ between invocations even if the arguments do not.
        let is_source = match function.class() {
            BuiltinClass::Derivative
            | BuiltinClass::Sample
            | BuiltinClass::Atomic
            | BuiltinClass::RayQuery
            | BuiltinClass::RayHit => true,
            BuiltinClass::Subgroup => {
                let is_reduction = matches!(
                    function,
                    SubgroupAdd
                        | SubgroupMul
                        | SubgroupMin
                        | SubgroupMax
                        | SubgroupAnd
                        | SubgroupOr
                        | SubgroupXor
                );
                let is_shared = matches!(
                    function,
                    SubgroupAll
                        | SubgroupAny
                        | SubgroupBallot
                        | SubgroupBroadcast
                        | SubgroupBroadcastFirst
                );
                if self.scope == Scope::Subgroup && (is_reduction || is_shared) {
                    return Node::UNIFORM;
                }
                true
            }
            BuiltinClass::Math
            | BuiltinClass::Barrier
            | BuiltinClass::Buffer
            | BuiltinClass::Mesh
            | BuiltinClass::Hint
            | BuiltinClass::Interlock => false,
            // Another invocation may have written to the texture.
            BuiltinClass::Texture => {
                let class =
                    || Some(self.module.types.as_texture(self.module.type_of(args[0]))?.class);
                function == TextureLoad
                    && matches!(
                        class(),
                        Some(TextureClass::Storage {
                            access: Access::ReadWrite | Access::Atomic,
                            ..
                        })
                    )
            }
        };
        if is_source { self.graph.leaf(Meaning::Source(inst)) } else { self.operands(inst) }
    }

    fn require(&mut self, requirement: Requirement) {
        if let Some(flows) = &mut self.flows {
            flows.required.push(requirement.node);
        }
        self.requirements.push(requirement);
    }

    /// As [`builtin`](Self::builtin), for a function of the shader, by its summary.
    pub(super) fn call(&mut self, inst: Value, function: Function, args: &[Value]) -> Node {
        self.note_call(inst, function, args);
        self.note_escapes(inst, args);
        let summary = std::mem::take(&mut self.summaries[function.index()]);
        for &need in &summary.needs {
            let node = self.input(inst, need.input, args);
            self.requirements.push(Requirement { node, need, call: inst });
        }
        let result = self.outcome(inst, function, &summary.result, args);
        // Find all the outputs before assigning any, as each depends on the state before the call.
        let pointers = args.iter().copied().filter(|&arg| is_local(self.module, arg));
        let held: SmallVec<[Node; 4]> = summary
            .outputs
            .iter()
            .map(|output| self.outcome(inst, function, output, args))
            .collect();
        for (pointer, &output) in pointers.zip(&summary.output_of) {
            self.assign(pointer, held[output]);
        }
        self.summaries[function.index()] = summary;
        result
    }

    fn input(&mut self, inst: Value, input: Input, args: &[Value]) -> Node {
        match input {
            Input::CallSite => self.control,
            Input::Param(index) => self.here(args[usize::from(index)]),
            Input::Contents(index) => self.contents(inst, args[usize::from(index)]),
        }
    }

    /// The node for a result or output of a callee, from what its summary says that it depends on.
    fn outcome(
        &mut self,
        inst: Value,
        function: Function,
        dependencies: &Dependencies,
        args: &[Value],
    ) -> Node {
        if dependencies.source.is_some() {
            return self.graph.leaf(Meaning::Callee(inst, function));
        }
        let mut loads = Node::UNIFORM;
        if dependencies.loads != Node::UNIFORM {
            loads = self.graph.leaf(Meaning::CalleeLoads);
            self.note_edge(loads, dependencies.loads);
        }
        dependencies.inputs.iter().fold(loads, |node, &input| {
            let input = self.input(inst, input, args);
            self.graph.join(node, input)
        })
    }
}
