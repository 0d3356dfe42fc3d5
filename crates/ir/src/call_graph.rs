//! Which function calls which, and which variables each one names.

use std::ops::Range;
use std::sync::OnceLock;

use smallvec::{SmallVec, smallvec};

use crate::{BuiltinClass, Feature, Function, Gathered, Global, Module, Op, Value};

/// With more entry points than this, following the calls from each could take quadratic time, so
/// what each function reaches is worked out once.
const FEW_ENTRY_POINTS: usize = 4;

/// The calls and the uses of module-scope variables, as they were when this was made.
#[derive(Clone, Debug)]
pub struct CallGraph {
    /// The callees of all functions, end to end.
    callees: Vec<Function>,
    /// The variables that all functions name, end to end.
    globals: Vec<Global>,
    /// For each function, its part of those two lists.
    parts: Vec<Part>,
    /// The variables that each function reaches. Only a module with many entry points has this.
    reached: Option<OnceLock<Gathered<Global>>>,
}

#[derive(Clone, Debug)]
struct Part {
    callees: Range<usize>,
    globals: Range<usize>,
}

impl CallGraph {
    /// Walks the whole module once.
    pub fn new(module: &Module) -> Self {
        Self::build(module, true)
    }

    /// The entry points and all that they call, each once and after its callees.
    ///
    /// This costs less than [`new`](Self::new) and [`reachable`](Self::reachable), as it does not
    /// look for variables.
    pub fn callees_first(module: &Module) -> Vec<Function> {
        if !module.may_contain(Feature::Call) {
            return module.entry_points().collect();
        }
        Self::build(module, false).reachable(module.entry_points())
    }

    pub(crate) fn build(module: &Module, with_globals: bool) -> Self {
        let entry_points = module.entry_points().count();
        let mut graph = Self {
            callees: Vec::with_capacity(module.function_count() - entry_points),
            globals: Vec::with_capacity(if with_globals { 2 * module.global_count() } else { 0 }),
            parts: Vec::with_capacity(module.function_count()),
            reached: (entry_points > FEW_ENTRY_POINTS).then(OnceLock::new),
        };
        // The last function that named each function and variable, so that no list has one twice.
        let mut last_users: SmallVec<[_; 64]> =
            smallvec![None; module.function_count() + module.global_count()];
        let (last_caller, last_user) = last_users.split_at_mut(module.function_count());
        for function in (0..module.function_count() as u32).map(Function) {
            let (first_callee, first_global) = (graph.callees.len(), graph.globals.len());
            let is_new = |last: &mut Option<Function>| last.replace(function) != Some(function);
            let on_call = |callee: Function| {
                if is_new(&mut last_caller[callee.index()]) {
                    graph.callees.push(callee);
                }
            };
            let on_pointer = |module: &Module, value| {
                if let Some(global) = module.as_global(module.resolve(value))
                    && is_new(&mut last_user[global.index()])
                {
                    graph.globals.push(global);
                }
            };
            if with_globals {
                visit_uses(module, function, on_call, on_pointer);
            } else {
                visit_uses(module, function, on_call, |_, _| {});
            }
            graph.parts.push(Part {
                callees: first_callee..graph.callees.len(),
                globals: first_global..graph.globals.len(),
            });
        }
        graph
    }

    /// The functions that this one calls itself, each once.
    pub fn callees(&self, function: Function) -> &[Function] {
        &self.callees[self.parts[function.index()].callees.clone()]
    }

    /// The variables that this function names itself, each once.
    pub fn globals(&self, function: Function) -> &[Global] {
        &self.globals[self.parts[function.index()].globals.clone()]
    }

    /// The roots and all that they call, each once and after its callees.
    pub fn reachable(&self, roots: impl IntoIterator<Item = Function>) -> Vec<Function> {
        let mut seen: SmallVec<[_; 64]> = smallvec![false; self.parts.len()];
        let mut is_new = |function: Function| !std::mem::replace(&mut seen[function.index()], true);
        let mut order = Vec::with_capacity(self.parts.len());
        // The chain of calls that leads here, each with the callees that are still to be visited.
        let mut stack = SmallVec::<[_; 8]>::new();
        for root in roots {
            if is_new(root) {
                stack.push((root, self.callees(root).iter()));
            }
            while let Some((function, callees)) = stack.last_mut() {
                if let Some(&callee) = callees.find(|&&callee| is_new(callee)) {
                    stack.push((callee, self.callees(callee).iter()));
                } else {
                    order.push(*function);
                    stack.pop();
                }
            }
        }
        order
    }

    /// The variables that a function or anything that it calls names, in order of declaration.
    pub fn reachable_globals(&self, root: Function) -> Vec<Global> {
        let reached = self.reached.as_ref().map(|cell| cell.get_or_init(|| self.gather_globals()));
        let known = reached.and_then(|it| it.union(self.globals(root), self.callees(root)));
        known.unwrap_or_else(|| self.walk_to_globals(root))
    }

    fn gather_globals(&self) -> Gathered<Global> {
        let mut gathered = Gathered::new(self.parts.len());
        for function in self.reachable(self.callees.iter().copied()) {
            gathered.add(function, self.globals(function), self.callees(function));
        }
        gathered
    }

    fn walk_to_globals(&self, root: Function) -> Vec<Global> {
        let mut globals = Vec::with_capacity(2 * self.globals(root).len());
        if self.callees(root).is_empty() {
            globals.extend_from_slice(self.globals(root));
        } else {
            self.reachable([root])
                .into_iter()
                .for_each(|it| globals.extend_from_slice(self.globals(it)));
        }
        globals.sort_unstable();
        globals.dedup();
        globals
    }
}

/// Calls `on_call` with each callee of a function, and `on_pointer` with each operand that may be a
/// variable.
fn visit_uses(
    module: &Module,
    function: Function,
    mut on_call: impl FnMut(Function),
    mut on_pointer: impl FnMut(&Module, Value),
) {
    if module[function].removed {
        return;
    }
    #[expect(clippy::wildcard_enum_match_arm, reason = "the assertion checks the rest")]
    module.for_each_descendant(module[function].body, |module, inst| match module.op(inst) {
        Op::Load(value)
        | Op::Store { pointer: value, .. }
        | Op::Member { base: value, .. }
        | Op::Index { base: value, .. }
        | Op::Convert(value)
        | Op::Use(value) => on_pointer(module, value),
        Op::Builtin { function, args } if function.class() != BuiltinClass::Math => {
            module.list(args).iter().for_each(|&arg| on_pointer(module, arg))
        }
        Op::Call { function, args } => {
            module.list(args).iter().for_each(|&arg| on_pointer(module, arg));
            on_call(function);
        }
        op => debug_assert!(!op.may_take_pointer()),
    });
    if let Some(entry) = &module[function].entry_point {
        entry.interface.iter().for_each(|&variable| on_pointer(module, variable));
        entry.mesh_variables().for_each(|variable| on_pointer(module, variable));
    }
}
