//! Builds a function's graph (WGSL § Uniformity Rules for Statements, and for Expressions).
//!
//! The specification makes every expression depend on control flow. Here only the statements and
//! calls that use a value do. The result is the same, because control flow at a use depends on all
//! that control flow at the definition does.

use chiaro_ir::{Block, BuiltinValue, Function, Io, Op, Stage, Value};

use super::graph::{Meaning, Node};
use super::variables::{State, is_local};
use super::{Analysis, Findings, Scope};
use crate::behavior::Behavior;

/// What the variables hold where `Break` and `Continue` lead.
#[derive(Default)]
struct Exits {
    on_break: State,
    on_continue: State,
}

impl Analysis<'_> {
    pub(super) fn function(&mut self, function: Function, findings: &mut Findings) {
        let module = self.module;
        let data = &self.module[function];

        self.outputs.clear();
        self.has_workgroups = data.stage().is_some_and(Stage::has_workgroups);
        (self.control, self.returned) =
            (self.new_input(function, Meaning::CallSite), Node::UNIFORM);
        for (index, param) in (0..=u8::MAX).zip(&data.params) {
            self.nodes[param.value.index()] = match data.stage() {
                None => self.new_input(function, Meaning::Param(index)),
                Some(_) => {
                    let members = module
                        .types
                        .members(module.type_of(param.value))
                        .iter()
                        .map(|member| member.io);
                    let is_uniform =
                        members.chain([param.io]).flatten().all(|io| self.is_uniform_input(io));
                    if is_uniform {
                        Node::UNIFORM
                    } else {
                        self.graph.leaf(Meaning::Source(param.value))
                    }
                }
            };
            if is_local(module, param.value) {
                let contents = self.new_input(function, Meaning::Contents(index));
                self.variables.declare(param.value, contents);
                self.outputs.push((param.value, Node::UNIFORM));
            }
        }
        if self.block(data.body, &mut Exits::default()).contains(Behavior::NEXT) {
            self.variables.flow_into(&mut self.graph, &mut self.outputs);
        }
        self.variables.forget();
        self.summaries[function.index()] = self.summarize(findings);
    }

    fn is_uniform_input(&self, io: Io) -> bool {
        use BuiltinValue::*;
        let Some(builtin) = io.builtin() else { return false };
        match builtin {
            WorkgroupId | WorkgroupIndex | NumWorkgroups | NumSubgroups => true,
            SubgroupSize => self.has_workgroups || self.scope == Scope::Subgroup,
            SubgroupId => self.scope == Scope::Subgroup,
            VertexIndex
            | InstanceIndex
            | ClipDistances
            | Position
            | FrontFacing
            | FragDepth
            | PrimitiveIndex
            | SampleIndex
            | SampleMask
            | LocalInvocationId
            | LocalInvocationIndex
            | GlobalInvocationId
            | GlobalInvocationIndex
            | SubgroupInvocationId
            | PointSize
            | PointCoord
            | BaseVertex
            | BaseInstance
            | ViewIndex
            | Barycentric
            | BarycentricNoPerspective => false,
            DrawIndex => true,
            // These are outputs.
            MeshTaskSize | Vertices | VertexCount | Primitives | PrimitiveCount | PointIndex
            | LineIndices | TriangleIndices | CullPrimitive => false,
        }
    }

    /// The node for a use of a value at the current point, which also depends on control flow.
    pub(super) fn here(&mut self, value: Value) -> Node {
        self.graph.join(self.nodes[value.index()], self.control)
    }

    /// Returns the block's behaviour. Dead code is not analysed.
    #[expect(clippy::wildcard_enum_match_arm, reason = "other operations own no blocks")]
    fn block(&mut self, block: Block, exits: &mut Exits) -> Behavior {
        let mut behavior = Behavior::NEXT;
        for inst in self.module.instructions(block) {
            let own = match self.module.op(inst) {
                Op::If { condition, accept, reject } => {
                    self.branch(inst, condition, [Some(accept), Some(reject)], exits)
                }
                Op::ShortCircuit { left, right, .. } => self.short_circuit(inst, left, right),
                Op::Loop { body, continuing } => self.loop_statement(inst, body, continuing),
                Op::Switch { selector, .. } => self.switch(inst, selector, exits),
                op => self.instruction(inst, op, exits),
            };
            behavior = behavior.then(own);
            if !own.contains(Behavior::NEXT) {
                break;
            }
        }
        behavior
    }

    /// Not inlined, so that its stack frame stays out of the recursion over blocks.
    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "the result of any other operation depends on its operands alone"
    )]
    #[inline(never)]
    fn instruction(&mut self, inst: Value, op: Op, exits: &mut Exits) -> Behavior {
        match op {
            Op::Var { init } => {
                let held = init.map_or(self.control, |init| self.here(init));
                self.variables.declare(inst, held);
            }
            Op::Load(pointer) => self.nodes[inst.index()] = self.contents(inst, pointer),
            Op::Store { pointer, value } if is_local(self.module, pointer) => {
                let value = self.here(value);
                self.assign(pointer, value);
            }
            Op::Store { pointer, value } => self.note_store(pointer, value),
            Op::Index { .. } => {
                self.note_index(inst);
                self.nodes[inst.index()] = self.operands(inst);
            }
            Op::Kill => return Behavior::RETURN,
            Op::Call { function, args } => {
                self.nodes[inst.index()] = self.call(inst, function, self.module.list(args))
            }
            Op::Builtin { function, args } => {
                self.nodes[inst.index()] = self.builtin(inst, function, self.module.list(args))
            }
            Op::Break | Op::BreakIf(_) => {
                self.variables.flow_into(&mut self.graph, &mut exits.on_break);
                let Op::BreakIf(condition) = op else { return Behavior::BREAK };
                self.control = self.enter_branch(inst, condition);
                return Behavior::BREAK | Behavior::NEXT;
            }
            Op::Continue => {
                self.variables.flow_into(&mut self.graph, &mut exits.on_continue);
                return Behavior::CONTINUE;
            }
            Op::Return(value) => {
                let value = value.map_or(Node::UNIFORM, |value| self.here(value));
                self.returned = self.graph.join(self.returned, value);
                self.variables.flow_into(&mut self.graph, &mut self.outputs);
                return Behavior::RETURN;
            }
            _ => self.nodes[inst.index()] = self.operands(inst),
        }
        Behavior::NEXT
    }

    pub(super) fn operands(&mut self, inst: Value) -> Node {
        let mut node = Node::UNIFORM;
        self.module.for_each_operand(inst, |operand| {
            node = self.graph.join(node, self.nodes[operand.index()])
        });
        node
    }

    /// The node for what the load or call `reader` finds behind a pointer.
    pub(super) fn contents(&mut self, reader: Value, pointer: Value) -> Node {
        let address = self.nodes[pointer.index()];
        if is_local(self.module, pointer) {
            self.graph.join(self.variables.get(self.module.root(pointer)), address)
        } else if self.module.type_of(pointer).access().can_write() {
            self.writable_contents(reader, pointer)
        } else if self.is_varying_input(pointer) {
            self.graph.leaf(Meaning::Source(reader))
        } else {
            address
        }
    }

    /// Whether this is an `input` variable that may differ between invocations.
    fn is_varying_input(&self, pointer: Value) -> bool {
        let io = self.module.as_global(pointer).and_then(|global| self.module[global].io);
        io.is_some_and(|io| !self.is_uniform_input(io))
    }

    /// Records a store. After a store to a part, a variable still depends on what it held before.
    pub(super) fn assign(&mut self, pointer: Value, value: Node) {
        let variable = self.module.root(pointer);
        let rest = if variable == pointer {
            Node::UNIFORM
        } else {
            self.graph.join(self.variables.get(variable), self.nodes[pointer.index()])
        };
        self.variables.set(variable, self.graph.join(value, rest));
    }

    fn enter_branch(&mut self, inst: Value, condition: Value) -> Node {
        match self.nodes[condition.index()] {
            Node::UNIFORM => self.control,
            condition => self.graph.add(Meaning::Branch(inst), condition, self.control),
        }
    }

    /// Sets the control flow after a statement. If every path through it goes on to the next
    /// statement, control is as it was `before`. Otherwise it depends on where the paths end.
    fn reconverge(&mut self, behavior: Behavior, before: Node, ends: Node) -> Behavior {
        self.control = if behavior == Behavior::NEXT { before } else { ends };
        behavior
    }

    fn branch(
        &mut self,
        inst: Value,
        condition: Value,
        arms: [Option<Block>; 2],
        exits: &mut Exits,
    ) -> Behavior {
        let before = self.control;
        let inside = self.enter_branch(inst, condition);
        let mut behavior = Behavior::empty();
        let mut ends = Node::UNIFORM;
        let mut left = [None, None];
        for (arm, left) in arms.into_iter().zip(&mut left) {
            let mark = self.variables.mark();
            self.control = inside;
            let own = arm.map_or(Behavior::NEXT, |arm| self.block(arm, exits));
            *left = Some(self.variables.undo(mark)).filter(|_| own.contains(Behavior::NEXT));
            behavior |= own;
            ends = self.graph.join(ends, self.control);
        }
        self.variables.merge(&mut self.graph, left);
        self.reconverge(behavior, before, ends)
    }

    fn short_circuit(&mut self, inst: Value, left: Value, right: Block) -> Behavior {
        self.branch(inst, left, [Some(right), None], &mut Exits::default());
        let yielded =
            self.module.last(right).map_or(Node::UNIFORM, |last| self.nodes[last.index()]);
        self.nodes[inst.index()] = self.graph.join(self.nodes[left.index()], yielded);
        Behavior::NEXT
    }

    fn switch(&mut self, inst: Value, selector: Value, exits: &mut Exits) -> Behavior {
        let module = self.module;
        let before = self.control;
        let inside = self.enter_branch(inst, selector);
        let outer =
            std::mem::replace(&mut exits.on_break, self.variables.assigned_in(module, inst));
        let mut behavior = Behavior::empty();
        let mut ends = Node::UNIFORM;
        module.for_each_block(inst, |body| {
            let mark = self.variables.mark();
            self.control = inside;
            let own = self.block(body, exits);
            if own.contains(Behavior::NEXT) {
                self.variables.flow_into(&mut self.graph, &mut exits.on_break);
            }
            self.variables.undo(mark);
            behavior |= own;
            ends = self.graph.join(ends, self.control);
        });
        self.variables.restore(&std::mem::replace(&mut exits.on_break, outer));
        self.reconverge(behavior.catching_break(), before, ends)
    }

    fn loop_statement(&mut self, inst: Value, body: Block, continuing: Block) -> Behavior {
        let mut header = self.variables.assigned_in(self.module, inst);
        let mut exits = Exits { on_break: header.clone(), on_continue: header.clone() };
        header
            .iter_mut()
            .for_each(|(variable, node)| *node = self.graph.open(self.variables.get(*variable)));
        self.variables.restore(&header);
        // `continuing` can also read the variables that the body declares.
        let declared = self
            .module
            .instructions(body)
            .filter(|&inst| matches!(self.module.op(inst), Op::Var { .. }));
        exits.on_continue.extend(declared.map(|variable| (variable, Node::UNIFORM)));
        let before = self.control;
        let start = self.graph.open(self.control);
        self.control = start;

        let mut behavior = self.block(body, &mut exits);
        let mut ends = self.control;
        if behavior.intersects(Behavior::NEXT | Behavior::CONTINUE) {
            if behavior.contains(Behavior::NEXT) {
                self.variables.flow_into(&mut self.graph, &mut exits.on_continue);
            }
            self.variables.restore(&exits.on_continue);
            behavior |= self.block(continuing, &mut exits);
            header
                .iter()
                .for_each(|&(variable, node)| self.graph.close(node, self.variables.get(variable)));
            self.graph.close(start, self.control);
            ends = start;
        }
        self.variables.restore(&exits.on_break);
        self.reconverge(behavior.looping(), before, ends)
    }
}
