//! Keeps out of workgroup memory what some drivers get wrong there: `bool` and `atomicStore`. Each
//! rewrite has a switch.
//!
//! ```wgsl
//! var<workgroup> done: bool;
//! var<workgroup> count: atomic<u32>;
//! if done { atomicStore(&count, 0); }
//! ```
//!
//! With both switches, that becomes:
//!
//! ```wgsl
//! var<workgroup> done: u32;
//! var<workgroup> count: atomic<u32>;
//! if bool(done) { atomicExchange(&count, 0); }
//! ```
//!
//! Every offset and size stays the same. An array or struct that holds a `bool` is copied part by part,
//! and a large one by a function that takes a pointer, so `specialize-pointers` should follow this
//! pass. `zero-workgroup` stores to atomics, so it should run first.

use chiaro_ir::{
    AddressSpace, Builder, Builtin, Contents, Diagnostic, Feature, Literal, Module, Op, Scalar,
    Type, TypeMap, Value,
};
use chiaro_split::Splitter;
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Property, setters};

/// The pass. By default every switch is off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct WorkgroupMemory {
    /// `atomicStore` to workgroup memory is an `atomicExchange` whose result is not used.
    pub atomic_stores: bool,
    /// A `bool` in workgroup memory is kept as a `u32`.
    pub bools: bool,
}

setters!(WorkgroupMemory { with_atomic_stores: atomic_stores: bool, with_bools: bools: bool });

impl Transform for WorkgroupMemory {
    type Output = ();
    const INFO: Info =
        Info::new("workgroup-memory", "keeps bools and atomic stores out of workgroup memory")
            .needs(&[Property::MESH_CALLS]);

    fn is_needed(&self, module: &Module) -> bool {
        self.has_bools(module)
            || (self.atomic_stores
                && module.may_contain(Feature::Builtin(Builtin::AtomicStore))
                && module.may_contain(Feature::Memory(AddressSpace::Workgroup, Contents::ATOMIC)))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let mut words = self.has_bools(module).then(|| retype_variables(module));
        let has_words = words.is_some();
        let is_store = |op| matches!(op, Op::Builtin { function: Builtin::AtomicStore, .. });
        let is_wanted = |op| {
            (self.atomic_stores && is_store(op))
                || (has_words && (is_step(op) || Splitter::is_access(op)))
        };
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next_where(module, is_wanted) {
            if let Op::Builtin { function: Builtin::AtomicStore, args } = module.op(inst) {
                if let &[pointer, value] = module.list(args)
                    && is_in_workgroup(module.type_of(pointer))
                {
                    module.set_op(inst, Op::Builtin { function: Builtin::AtomicExchange, args });
                    module.set_type(inst, module.type_of(value));
                }
            } else if let Some(pointer) = Splitter::accessed(module, inst) {
                convert_access(module, inst, pointer);
            } else if let Some(words) = &mut words {
                retype(module, words, inst);
            }
        }
        Ok(())
    }
}

impl WorkgroupMemory {
    fn has_bools(&self, module: &Module) -> bool {
        self.bools && module.may_contain(Feature::Memory(AddressSpace::Workgroup, Contents::BOOL))
    }
}

fn is_step(op: Op) -> bool {
    matches!(op, Op::Member { .. } | Op::Index { .. })
}

fn is_in_workgroup(pointer: Type) -> bool {
    pointer.space() == Some(AddressSpace::Workgroup)
}

fn points_to_bools(module: &Module, pointer: Type) -> bool {
    is_in_workgroup(pointer) && module.types.contains(pointer, Contents::BOOL)
}

/// Splits the copies of arrays and structs that hold a `bool`, and then gives the variables and
/// parameters their new types.
fn retype_variables(module: &mut Module) -> TypeMap {
    if module.may_access_whole(|pointer| points_to_bools(module, pointer)) {
        Splitter::new(|types, it| is_in_workgroup(it) && types.contains(it, Contents::BOOL))
            .split_all(module, |_, _| true);
    }
    let mut variables: Vec<_> = module.globals().map(|global| module[global].value).collect();
    for function in module.functions() {
        variables.extend(module[function].params.iter().map(|param| param.value));
    }
    let mut words = TypeMap::new(Contents::BOOL, "_words");
    variables.into_iter().for_each(|variable| retype(module, &mut words, variable));
    words
}

fn retype(module: &mut Module, words: &mut TypeMap, value: Value) {
    let ty = module.type_of(value);
    if points_to_bools(module, ty) {
        let rule = &mut |_: &mut Module, ty: Type| match ty.scalar() == Some(Scalar::Bool) {
            true => ty.with_scalar(Scalar::U32),
            false => ty,
        };
        let ty = words.get(module, ty, rule);
        module.set_type(value, ty);
    }
}

/// Converts after a load, or before a store, of a `bool` or a vector of them.
fn convert_access(module: &mut Module, inst: Value, pointer: Value) {
    let op = module.op(inst);
    let ty = module.type_of(if let Op::Store { value, .. } = op { value } else { inst });
    if ty.scalar() != Some(Scalar::Bool) || !is_in_workgroup(module.type_of(pointer)) {
        return;
    }
    if let Op::Store { value, .. } = op {
        let value = as_words(&mut module.before(inst), value);
        module.set_op(inst, Op::Store { pointer, value });
    } else {
        module.rebuild(inst, |b| b.convert(ty, b.push(op, ty.with_scalar(Scalar::U32))));
    }
}

fn as_words(b: &mut Builder, bools: Value) -> Value {
    let ty = b.type_of(bools).with_scalar(Scalar::U32);
    if b.module().is_zero(bools) {
        b.zero(ty)
    } else if b.module().literal(bools) == Some(Literal::Bool(true)) {
        b.u32(1)
    } else {
        b.convert(ty, bools)
    }
}
