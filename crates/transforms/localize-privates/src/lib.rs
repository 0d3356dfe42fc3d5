//! Makes a private variable a local one, if only the body of one entry point uses it. WGSL's uniformity
//! analysis follows the values of local variables, and not those of private ones.
//!
//! ```wgsl
//! var<private> count = 4u;
//! @compute @workgroup_size(8) fn main() { if count > 0 { workgroupBarrier(); } }
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! @compute @workgroup_size(8) fn main() { var count = 4u; if count > 0 { workgroupBarrier(); } }
//! ```
//!
//! A variable stays if a pointer into it is passed to a function.

use chiaro_ir::{
    Access, AddressSpace, CallGraph, Diagnostic, Feature, Function, Global, Module, Op, Value,
};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct LocalizePrivates {}

impl Transform for LocalizePrivates {
    type Output = ();
    const INFO: Info = Info::new(
        "localize-privates",
        "moves private variables into the entry point that uses them",
    );

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Space(AddressSpace::Private))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let graph = CallGraph::new(module);
        let must_stay = must_stay(module, &graph);
        for entry in module.entry_points().collect::<Vec<_>>() {
            let is_movable = |&global: &Global| {
                is_private(module, module[global].value) && !must_stay[global.index()]
            };
            let own: Vec<_> = graph.globals(entry).iter().copied().filter(is_movable).collect();
            if !own.is_empty() {
                own.into_iter().rev().for_each(|global| localize(module, entry, global));
                retype_pointers(module, entry);
            }
        }
        Ok(())
    }
}

fn is_private(module: &Module, pointer: Value) -> bool {
    module.type_of(pointer).space() == Some(AddressSpace::Private)
}

/// For each variable, whether anything but the body of one entry point reaches it.
fn must_stay(module: &Module, graph: &CallGraph) -> Vec<bool> {
    let mut must_stay = vec![false; module.global_count()];
    let mut is_named = must_stay.clone();
    for function in module.functions() {
        for global in graph.globals(function) {
            must_stay[global.index()] |= std::mem::replace(&mut is_named[global.index()], true)
                || module[function].entry_point.is_none();
        }
        for inst in module.descendants(module[function].body) {
            let Op::Call { args, .. } = module.op(inst) else { continue };
            let passed = module.list(args).iter().map(|&arg| module.root(arg));
            passed
                .filter_map(|it| module.as_global(it))
                .for_each(|it| must_stay[it.index()] = true);
        }
    }
    must_stay
}

fn localize(module: &mut Module, entry: Function, global: Global) {
    let (variable, init) = (module[global].value, module[global].init);
    let ty = module.type_of(variable).pointee().pointer(AddressSpace::Function, Access::ReadWrite);
    let span = module.span(variable);
    let mut b = module.at_start(module[entry].body);
    b.set_span(span);
    let local = b.push(Op::Var { init }, ty);
    module.replace(variable, local);
}

/// Gives each pointer to a part the address space of its whole.
fn retype_pointers(module: &mut Module, entry: Function) {
    let mut walk = module.walk(module[entry].body);
    while let Some(inst) = walk.next(module) {
        if let Op::Member { base, .. } | Op::Index { base, .. } = module.op(inst)
            && is_private(module, inst)
        {
            module
                .set_type(inst, module.type_of(base).with_pointee(module.type_of(inst).pointee()));
        }
    }
}
