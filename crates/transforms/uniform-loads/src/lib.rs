//! Makes the loads on which a barrier depends uniform by WGSL's rules, where all invocations read the
//! same value anyway.
//!
//! ```wgsl
//! for (var width = data[2]; width > 0; width /= 2) { workgroupBarrier(); }
//! while busy != 0 { workgroupBarrier(); }
//! ```
//!
//! becomes, if `data` is a storage buffer and `busy` is in workgroup memory:
//!
//! ```wgsl
//! fn broadcast(value: u32) -> u32 {
//!     if invocation_index == 0 { broadcast_value = value; }
//!     return workgroupUniformLoad(&broadcast_value);
//! }
//! storageBarrier();
//! for (var width = broadcast(data[2]); width > 0; width /= 2) { workgroupBarrier(); }
//! while workgroupUniformLoad(&busy) != 0 { workgroupBarrier(); }
//! ```
//!
//! `atomicLoad` is treated as a load. A private variable is broadcast too, if every store to it is
//! uniform. A load stays as it is if its address may differ between invocations, or if only some
//! of them may reach it.

use chiaro_ir::{
    Access, AddressSpace, Builtin, BuiltinValue, CallGraph, Diagnostic, Function, Module, Type,
    Value,
};
pub use chiaro_transform::Transform;
use chiaro_transform::{FunctionCache, Info, Mark};
use chiaro_uniformity::{Collective, shareable_loads};

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct UniformLoads {}

impl Transform for UniformLoads {
    type Output = ();
    const INFO: Info =
        Info::new("uniform-loads", "makes the loads that a barrier depends on uniform")
            .cannot_follow(&[Mark::PACKED_TYPES, Mark::SHADER_IO]);

    fn is_needed(&self, module: &Module) -> bool {
        module.waives_uniformity && Collective::Barrier.may_occur_in(module)
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let mut broadcasts = Broadcasts::default();
        for load in shareable_loads(module) {
            let Some(pointer) = module.first_operand(load) else { continue };
            let space = module.type_of(pointer).space();
            if space == Some(AddressSpace::Workgroup) {
                module.rebuild(load, |b| b.builtin(Builtin::WorkgroupUniformLoad, &[pointer]));
                continue;
            }
            let (op, ty) = (module.op(load), module.type_of(load));
            let broadcast = broadcasts.function(module, ty);
            module.rebuild(load, |b| {
                // The first invocation must see what each of the others has written so far.
                if space == Some(AddressSpace::Storage) {
                    b.builtin(Builtin::StorageBarrier, &[]);
                }
                b.call(broadcast, &[b.push(op, ty)])
            });
        }
        if let Some(index) = broadcasts.index {
            set_in_entry_points(module, index);
        }
        Ok(())
    }
}

/// For each type, the function that gives all invocations the argument of the first.
#[derive(Default)]
struct Broadcasts {
    functions: FunctionCache<Type>,
    /// The private variable that holds `local_invocation_index`.
    index: Option<Value>,
}

impl Broadcasts {
    fn function(&mut self, module: &mut Module, ty: Type) -> Function {
        let index = *self.index.get_or_insert_with(|| {
            let pointer = Type::U32.pointer(AddressSpace::Private, Access::ReadWrite);
            module.define_global("invocation_index", pointer, None)
        });
        self.functions.get(ty, |_| {
            let pointer = ty.pointer(AddressSpace::Workgroup, Access::ReadWrite);
            let shared = module.define_global("broadcast_value", pointer, None);
            module.define_function("broadcast", &[("value", ty)], ty, |b, params| {
                let is_first = b.eq(b.load(index), b.u32(0));
                b.if_then(is_first, |b| _ = b.store(shared, params[0]));
                b.ret(b.builtin(Builtin::WorkgroupUniformLoad, &[shared]));
            })
        })
    }
}

/// Stores `local_invocation_index` in `index`, in each entry point that reaches that variable.
fn set_in_entry_points(module: &mut Module, index: Value) {
    let graph = CallGraph::new(module);
    let mut reaches = vec![false; module.function_count()];
    for function in graph.reachable(module.entry_points()) {
        reaches[function.index()] =
            graph.globals(function).iter().any(|&it| module[it].value == index)
                || graph.callees(function).iter().any(|callee| reaches[callee.index()]);
        if reaches[function.index()]
            && module[function].entry_point.is_some()
            && let Some(first) = module.first(module[function].body)
        {
            let input = module.builtin_input(function, BuiltinValue::LocalInvocationIndex);
            module.before(first).store(index, input);
        }
    }
}
