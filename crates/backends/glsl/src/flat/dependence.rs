//! Which values of a vertex shader may differ between the vertices of one instance.
//!
//! This is a graph with an edge from each value to those that depend on it, through data or through
//! control flow. Whatever a per-vertex input reaches may differ. The order of statements is
//! ignored, so a variable differs if anything that differs is ever stored in it. The members of a
//! struct are kept apart, since most shaders gather all their outputs in one.

use std::ops::Range;

use chiaro_ir::{
    AddressSpace, Block, BuiltinClass, BuiltinValue, CallGraph, Effect, Function, Io, List, Module,
    Op, TextureClass, Type, Value,
};

/// A struct with more members is one node, so that the graph grows only as the code does.
const MAX_MEMBERS: usize = 64;

type Node = u32;

/// The node that stands for all per-vertex inputs.
const SOURCE: Node = 0;

/// The nodes of a value, or of the memory that it points to: one, or one for each member.
type Nodes = Range<Node>;

pub(super) struct Dependence {
    nodes: Vec<Option<Nodes>>,
    differs: Vec<bool>,
}

impl Dependence {
    pub(super) fn of(module: &Module, entry: Function) -> Self {
        let mut builder = Builder {
            module,
            edges: vec![Vec::new()],
            nodes: vec![None; module.value_count()],
            addresses: vec![None; module.value_count()],
            functions: vec![None; module.function_count()],
        };
        for &variable in module.interface(entry) {
            let builtin =
                module.as_global(variable).and_then(|it| module[it].io.and_then(Io::builtin));
            let is_input = module.type_of(variable).space() == Some(AddressSpace::Input);
            let is_common = matches!(
                builtin,
                Some(
                    BuiltinValue::InstanceIndex
                        | BuiltinValue::BaseVertex
                        | BuiltinValue::BaseInstance
                        | BuiltinValue::DrawIndex
                        | BuiltinValue::ViewIndex
                )
            );
            if is_input && !is_common {
                let input = builder.nodes(variable);
                builder.spread(SOURCE, input);
            }
        }
        CallGraph::callees_first(module).into_iter().for_each(|it| builder.function(it));
        let (mut differs, mut pending) = (vec![false; builder.edges.len()], vec![SOURCE]);
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut differs[node as usize], true) {
                pending.extend(&builder.edges[node as usize]);
            }
        }
        Self { nodes: builder.nodes, differs }
    }

    pub(super) fn may_differ_by_vertex(&self, value: Value) -> bool {
        self.nodes[value.index()].clone().into_iter().flatten().any(|it| self.differs[it as usize])
    }
}

/// What a call needs of its callee.
#[derive(Clone)]
struct Callee {
    /// The node of whether the function is called.
    control: Node,
    result: Nodes,
    /// Whether its result depends on its arguments alone, so each call is judged by its own.
    is_pure: bool,
}

/// Where the statements of a block are.
#[derive(Clone, Copy)]
struct Context<'c> {
    /// The node of whether they run.
    control: Node,
    /// The control node of the loop or `switch` that a `break` leaves.
    breakable: Option<Node>,
    /// The control node of the loop whose rest a `continue` skips.
    innermost_loop: Option<Node>,
    /// The control node of the outermost loop, all of which a `return` cuts short.
    outermost_loop: Option<Node>,
    /// The nodes of the function's result.
    result: &'c Nodes,
    /// The node of the `&&` or `||` whose right side they are.
    yielded: Option<Node>,
}

struct Builder<'m> {
    module: &'m Module,
    /// For each node, those that depend on it.
    edges: Vec<Vec<Node>>,
    nodes: Vec<Option<Nodes>>,
    /// For a pointer, the node of the indices that led to it.
    addresses: Vec<Option<Node>>,
    functions: Vec<Option<Callee>>,
}

impl Builder<'_> {
    fn function(&mut self, function: Function) {
        let data = &self.module[function];
        let (control, result) = (self.node_after([]), self.new_nodes(data.result));
        for param in &data.params {
            self.addresses[param.value.index()] = Some(self.node_after([]));
        }
        let context = Context {
            control,
            breakable: None,
            innermost_loop: None,
            outermost_loop: None,
            result: &result,
            yielded: None,
        };
        self.block(data.body, context);
        let is_pure = self.module.descendants(data.body).all(|inst| self.is_pure(inst));
        self.functions[function.index()] = Some(Callee { control, result, is_pure });
    }

    /// Whether an instruction keeps away from the variables of the module that can differ or
    /// change.
    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "in a vertex shader no other operation reaches a variable that changes"
    )]
    fn is_pure(&self, inst: Value) -> bool {
        let module = self.module;
        match module.op(inst) {
            _ if sees_other_vertices(module, inst) => false,
            Op::Store { pointer, .. } => matches!(module.op(module.root(pointer)), Op::Var { .. }),
            Op::Load(pointer) => {
                let is_global = module.as_global(module.root(pointer)).is_some();
                let is_input = module.type_of(pointer).space() == Some(AddressSpace::Input);
                !is_global || (module.effect(inst) == Effect::Pure && !is_input)
            }
            Op::Call { function, args } => {
                let is_global = |&arg: &Value| {
                    module.type_of(arg).is_pointer() && module.as_global(module.root(arg)).is_some()
                };
                self.functions[function.index()].as_ref().is_some_and(|callee| callee.is_pure)
                    && !module.list(args).iter().any(is_global)
            }
            _ => true,
        }
    }

    /// Adds a block. If it has a `return`, gives the node of whether that is taken.
    fn block(&mut self, block: Block, mut context: Context) -> Option<Node> {
        let mut returned = None;
        for inst in self.module.instructions(block) {
            if let Some(returns) = self.statement(inst, context) {
                context.control = self.node_after([context.control, returns]);
                returned = Some(context.control);
            }
        }
        returned
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "the rest do not branch or store")]
    fn statement(&mut self, inst: Value, context: Context) -> Option<Node> {
        let (module, control) = (self.module, context.control);
        match module.op(inst) {
            Op::If { condition, .. } => {
                let control = self.controlled_by(condition, control);
                return self.blocks(inst, Context { control, ..context });
            }
            Op::Switch { selector, .. } => {
                let control = self.controlled_by(selector, control);
                return self.blocks(inst, Context { control, breakable: Some(control), ..context });
            }
            Op::Loop { .. } => {
                let control = self.node_after([control]);
                let (breakable, innermost_loop) = (Some(control), Some(control));
                let outermost_loop = context.outermost_loop.or(innermost_loop);
                let inner =
                    Context { control, breakable, innermost_loop, outermost_loop, ..context };
                return self.blocks(inst, inner);
            }
            Op::ShortCircuit { left, right, .. } => {
                let (control, result) = (self.controlled_by(left, control), self.nodes(inst));
                self.flow(left, result.clone());
                self.block(right, Context { control, yielded: Some(result.start), ..context });
            }
            Op::Yield(value) => {
                if let Some(result) = context.yielded {
                    self.flow(value, result..result + 1);
                }
            }
            Op::Break => self.edges[control as usize].extend(context.breakable),
            Op::Continue => self.edges[control as usize].extend(context.innermost_loop),
            Op::BreakIf(condition) => {
                let control = self.controlled_by(condition, control);
                self.edges[control as usize].extend(context.innermost_loop);
            }
            Op::Return(value) => {
                if let Some(value) = value {
                    self.flow(value, context.result.clone());
                }
                self.spread(control, context.result.clone());
                self.edges[control as usize].extend(context.outermost_loop);
                return Some(control);
            }
            Op::Store { pointer, value } => {
                let memory = self.nodes(pointer);
                self.flow(value, memory.clone());
                let place =
                    self.node_after(self.addresses[pointer.index()].into_iter().chain([control]));
                self.spread(place, memory);
            }
            Op::Call { function, args } => self.call(inst, function, args, control),
            _ => self.expression(inst),
        }
        None
    }

    fn blocks(&mut self, inst: Value, context: Context) -> Option<Node> {
        let mut returns = Vec::new();
        self.module.for_each_block(inst, |block| returns.extend(self.block(block, context)));
        (!returns.is_empty()).then(|| self.node_after(returns))
    }

    fn call(&mut self, inst: Value, function: Function, args: List, control: Node) {
        let module = self.module;
        let Some(callee) = self.functions[function.index()].clone() else { return };
        if callee.is_pure && callee.result.len() == 1 {
            return self.depends_on_operands(inst);
        }
        self.edges[control as usize].push(callee.control);
        for (param, &arg) in module[function].params.iter().zip(module.list(args)) {
            let (inside, outside) = (self.nodes(param.value), self.nodes(arg));
            self.flow(arg, inside);
            if module.type_of(arg).is_pointer() && !callee.is_pure {
                self.flow(param.value, outside);
            }
            if let Some(address) = self.addresses[arg.index()] {
                self.edges[address as usize].extend(self.addresses[param.value.index()]);
            }
        }
        let result = self.nodes(inst);
        self.connect(callee.result, result);
    }

    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "any result may be taken to depend on all operands"
    )]
    fn expression(&mut self, inst: Value) {
        let (module, ty) = (self.module, self.module.type_of(inst));
        match module.op(inst) {
            _ if sees_other_vertices(module, inst) => {
                let result = self.nodes(inst);
                self.spread(SOURCE, result);
            }
            Op::Member { base, index } => {
                let whole = self.nodes(base);
                let part = if whole.len() > 1 { whole.start + index } else { whole.start };
                self.nodes[inst.index()] = Some(part..part + 1);
                self.addresses[inst.index()] = self.addresses[base.index()];
            }
            Op::Index { base, index } if ty.is_pointer() => {
                self.nodes[inst.index()] = Some(self.nodes(base));
                let index = self.nodes(index);
                let address = self.node_after(index.chain(self.addresses[base.index()]));
                self.addresses[inst.index()] = Some(address);
            }
            Op::Load(value) | Op::Let(value) | Op::Var { init: Some(value) } => {
                let result = self.nodes(inst);
                self.flow(value, result.clone());
                if let Some(address) = self.addresses[value.index()] {
                    self.spread(address, result);
                }
            }
            Op::Construct(parts) if self.nodes(inst).len() > 1 => {
                for (member, &part) in self.nodes(inst).zip(module.list(parts)) {
                    self.flow(part, member..member + 1);
                }
            }
            _ => self.depends_on_operands(inst),
        }
    }

    fn depends_on_operands(&mut self, inst: Value) {
        let (all, result) = (self.node_after([]), self.nodes(inst));
        self.module.for_each_operand(inst, |operand| {
            self.flow(operand, all..all + 1);
            if let Some(address) = self.addresses[operand.index()] {
                self.spread(address, all..all + 1);
            }
        });
        self.spread(all, result);
    }

    fn nodes(&mut self, value: Value) -> Nodes {
        let known = self.nodes[value.index()].clone();
        let nodes = known.unwrap_or_else(|| self.new_nodes(self.module.type_of(value).pointee()));
        self.nodes[value.index()].insert(nodes).clone()
    }

    fn new_nodes(&mut self, ty: Type) -> Nodes {
        let (first, members) = (self.edges.len(), self.module.types.members(ty).len());
        let count = if (1..=MAX_MEMBERS).contains(&members) { members } else { 1 };
        self.edges.resize(first + count, Vec::new());
        first as Node..self.edges.len() as Node
    }

    /// A new node that depends on `sources`.
    fn node_after(&mut self, sources: impl IntoIterator<Item = Node>) -> Node {
        let node = self.new_nodes(Type::VOID).start;
        sources.into_iter().for_each(|source| self.edges[source as usize].push(node));
        node
    }

    fn controlled_by(&mut self, condition: Value, outer: Node) -> Node {
        let condition = self.nodes(condition);
        self.node_after(condition.chain([outer]))
    }

    /// Makes `to` depend on a value.
    fn flow(&mut self, value: Value, to: Nodes) {
        let from = self.nodes(value);
        self.connect(from, to);
    }

    /// Joins members one to one, or else each node to all.
    fn connect(&mut self, from: Nodes, to: Nodes) {
        if from.len() == to.len() {
            from.zip(to).for_each(|(from, to)| self.edges[from as usize].push(to));
        } else {
            from.for_each(|from| self.spread(from, to.clone()));
        }
    }

    /// Makes all of `to` depend on one node.
    fn spread(&mut self, from: Node, to: Nodes) {
        self.edges[from as usize].extend(to);
    }
}

/// Whether an instruction's result may come from other invocations, through a subgroup or through a
/// resource that they can write. Only wgpu's dialect has those in a vertex shader.
fn sees_other_vertices(module: &Module, inst: Value) -> bool {
    if let Op::Load(pointer) = module.op(inst) {
        let ty = module.type_of(pointer);
        return ty.space() == Some(AddressSpace::Storage) && ty.access().can_write();
    }
    let Op::Builtin { function, args } = module.op(inst) else { return false };
    let class = module.texture_args(function, args).map(|args| args.ty.class);
    matches!(function.class(), BuiltinClass::Subgroup | BuiltinClass::Atomic)
        || matches!(class, Some(TextureClass::Storage { access, .. }) if access.can_write())
}
