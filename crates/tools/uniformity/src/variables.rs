//! What each function variable holds at the current point of the walk (WGSL § Function-scope
//! Variable Value Analysis).

use chiaro_ir::{AddressSpace, Module, Op, Value};

use super::graph::{Graph, Node};

/// Some variables, each with a node.
pub(super) type State = Vec<(Value, Node)>;

pub(super) struct Variables {
    /// For each variable and pointer parameter, what it holds.
    held: Vec<Node>,
    /// Each assignment's variable and what it held before, so that a branch can be undone.
    log: State,
    /// For each variable, the number of the last list that it was put in. This keeps a list free of
    /// duplicates, with no set to clear for the next one.
    listed: Vec<u32>,
    /// The number of the list being made.
    lists: u32,
}

pub(super) fn is_local(module: &Module, pointer: Value) -> bool {
    module.type_of(pointer).space() == Some(AddressSpace::Function)
}

impl Variables {
    pub(super) fn new(values: usize) -> Self {
        Self {
            held: vec![Node::UNIFORM; values],
            log: Vec::new(),
            listed: vec![0; values],
            lists: 0,
        }
    }

    pub(super) fn get(&self, variable: Value) -> Node {
        self.held[variable.index()]
    }

    /// Gives a variable its first value, which nothing needs to undo.
    pub(super) fn declare(&mut self, variable: Value, node: Node) {
        self.held[variable.index()] = node;
    }

    pub(super) fn set(&mut self, variable: Value, node: Node) {
        self.log.push((variable, std::mem::replace(&mut self.held[variable.index()], node)));
    }

    /// Drops the log at the end of a function.
    pub(super) fn forget(&mut self) {
        self.log.clear();
    }

    /// A point in the log that [`undo`](Self::undo) can go back to.
    pub(super) fn mark(&self) -> usize {
        self.log.len()
    }

    /// Marks a variable as part of the list being made. Returns false if it already was.
    fn is_new(&mut self, variable: Value) -> bool {
        std::mem::replace(&mut self.listed[variable.index()], self.lists) != self.lists
    }

    /// Undoes the assignments since a mark, and returns what their variables held before the
    /// undoing.
    pub(super) fn undo(&mut self, mark: usize) -> State {
        self.lists += 1;
        let mut left = State::new();
        while self.log.len() > mark
            && let Some((variable, before)) = self.log.pop()
        {
            let after = std::mem::replace(&mut self.held[variable.index()], before);
            left.extend(self.is_new(variable).then_some((variable, after)));
        }
        left
    }

    /// Joins what the two arms of an `if` have left. `None` is an arm that does not reach the end.
    pub(super) fn merge(&mut self, graph: &mut Graph, arms: [Option<State>; 2]) {
        let (first, mut second) = match arms {
            [Some(first), Some(second)] => (first, second),
            arms => {
                for state in arms.iter().flatten() {
                    self.restore(state);
                }
                return;
            }
        };
        // A variable that only the first arm assigns keeps its old value in the second.
        self.lists += 1;
        second.iter().for_each(|&(variable, _)| _ = self.is_new(variable));
        for &(variable, _) in &first {
            second.extend(self.is_new(variable).then_some((variable, self.get(variable))));
        }
        self.restore(&first);
        for (variable, node) in second {
            self.set(variable, graph.join(self.get(variable), node));
        }
    }

    /// The variables that may be assigned within an instruction, each with `UNIFORM`.
    pub(super) fn assigned_in(&mut self, module: &Module, owner: Value) -> State {
        self.lists += 1;
        let mut assigned = State::new();
        let mut note = |pointer: Value, is_declared: bool| {
            if is_local(module, pointer) && self.is_new(module.root(pointer)) && !is_declared {
                assigned.push((module.root(pointer), Node::UNIFORM));
            }
        };
        module.for_each_block(owner, |block| {
            for inst in module.descendants_where(block, |op| {
                matches!(op, Op::Var { .. } | Op::Store { .. } | Op::Call { .. })
            }) {
                #[expect(
                    clippy::wildcard_enum_match_arm,
                    reason = "other operations assign to no function variable"
                )]
                match module.op(inst) {
                    Op::Var { .. } => note(inst, true),
                    Op::Store { pointer, .. } => note(pointer, false),
                    Op::Call { args, .. } => {
                        module.list(args).iter().for_each(|&arg| note(arg, false))
                    }
                    _ => {}
                }
            }
        });
        assigned
    }

    /// Adds what the variables hold now to a state at which several paths meet.
    pub(super) fn flow_into(&self, graph: &mut Graph, state: &mut State) {
        state
            .iter_mut()
            .for_each(|(variable, node)| *node = graph.join(*node, self.get(*variable)));
    }

    pub(super) fn restore(&mut self, state: &State) {
        state.iter().for_each(|&(variable, node)| self.set(variable, node));
    }
}
