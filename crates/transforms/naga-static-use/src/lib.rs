//! Keeps every resource that WGSL counts as used in the layout that wgpu derives.
//!
//! ```wgsl
//! fn main() { ignore(&first); return; out = second; }
//! ```
//!
//! WGSL counts a resource as used wherever its name stands, even in dead code. naga counts only
//! loads, stores and the like, and never sees the dead code. So that becomes:
//!
//! ```wgsl
//! fn main() { _ = &first; _ = &second; _ = &out; ignore(&first); return; out = second; }
//! ```
//!
//! A function that dead code calls gets a stand-in, which only names the same resources.

use chiaro_ir::{
    AddressSpace, Block, BuiltinClass, CallGraph, Contents, Diagnostic, Function, Global, Module,
    Op, Type, Value,
};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;
use rustc_hash::{FxHashMap, FxHashSet};

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct NagaStaticUse {}

impl Transform for NagaStaticUse {
    type Output = ();
    const INFO: Info =
        Info::new("naga-static-use", "marks the resources that naga would not count");

    fn is_needed(&self, module: &Module) -> bool {
        module.globals().any(|global| is_resource(module, global))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let graph = CallGraph::new(module);
        let see = |function: Function| {
            let mut seen = Seen::default();
            seen.block(module, module[function].body, true);
            (function, seen)
        };
        let all: Vec<_> = module.functions().map(see).collect();

        let mut stand_ins = FxHashMap::default();
        for callee in graph.reachable(all.iter().flat_map(|(_, seen)| &seen.dead_callees).copied())
        {
            let name = module.names.intern(&format!("{}_resources", module.function_name(callee)));
            let stand_in = module.add_function(name, Type::VOID, module[callee].span);
            let callees = graph.callees(callee).iter().map(|callee| stand_ins[callee]);
            mark(module, stand_in, graph.globals(callee), &Default::default(), callees);
            stand_ins.insert(callee, stand_in);
        }
        for (function, seen) in all {
            let callees = seen.dead_callees.iter().map(|callee| stand_ins[callee]);
            mark(module, function, graph.globals(function), &seen.counted, callees);
        }
        Ok(())
    }
}

/// Starts a function with a use of each resource in `named` that is not `counted`, and then with a
/// call of each of `callees`.
fn mark(
    module: &mut Module,
    function: Function,
    named: &[Global],
    counted: &FxHashSet<Value>,
    callees: impl Iterator<Item = Function>,
) {
    let resources = named.iter().filter(|&&global| is_resource(module, global));
    let variables: Vec<_> = resources.map(|&global| module[global].value).collect();
    let span = module[function].span;
    let mut b = module.at_start(module[function].body);
    b.set_span(span);
    for variable in variables.into_iter().filter(|variable| !counted.contains(variable)) {
        b.push(Op::Use(variable), Type::VOID);
    }
    callees.for_each(|callee| _ = b.call(callee, &[]));
}

fn is_resource(module: &Module, global: Global) -> bool {
    // An input has a binding if it is read from an attachment, but it can only be loaded.
    (module[global].binding.is_some() && module[global].io.is_none())
        || module.global_type(global).space() == Some(AddressSpace::Immediate)
}

/// What one function does.
#[derive(Default)]
struct Seen {
    /// The variables that naga is sure to count.
    counted: FxHashSet<Value>,
    dead_callees: Vec<Function>,
}

impl Seen {
    /// Notes what a block does, and returns whether control may reach its end.
    fn block(&mut self, module: &Module, block: Block, mut is_live: bool) -> bool {
        for inst in module.instructions(block) {
            let op = module.op(inst);
            #[expect(clippy::wildcard_enum_match_arm, reason = "a needless mark does no harm")]
            match op {
                Op::Loop { body, continuing } => {
                    let goes_on = self.block(module, body, is_live);
                    self.block(module, continuing, goes_on);
                }
                Op::Call { function, .. } if !is_live => self.dead_callees.push(function),
                Op::Load(pointer) | Op::Store { pointer, .. } if is_live => {
                    self.access(module, pointer)
                }
                // Asking for a buffer's length does not count, as a later pass may make it a
                // constant.
                Op::Builtin { function, args }
                    if is_live && function.class() != BuiltinClass::Buffer =>
                {
                    module.list(args).iter().for_each(|&arg| self.access(module, arg))
                }
                _ => module.for_each_block(inst, |inner| _ = self.block(module, inner, is_live)),
            }
            // `demote` may end the invocation at a `discard`.
            is_live &= !op.is_terminator() && op != Op::Discard;
        }
        is_live
    }

    fn access(&mut self, module: &Module, operand: Value) {
        let root = module.root(operand);
        // Once it is lowered, an external texture has parts that not every access reads.
        if module.as_global(root).is_some()
            && !module.types.contains(module.type_of(root), Contents::EXTERNAL_TEXTURE)
        {
            self.counted.insert(root);
        }
    }
}
