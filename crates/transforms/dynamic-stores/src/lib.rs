//! Turns a store at a run-time index into a store of the whole vector, matrix or array, for
//! compilers that cannot address such a part.
//!
//! ```wgsl
//! color[i] = x;
//! basis[i] = column;
//! light.weights[i] = x;
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! color = select(color, vec3(x), vec3(min(i, 2)) == vec3(0, 1, 2));
//! let at = min(i, 1);
//! basis = mat2x2(select(basis[0], column, at == 0), select(basis[1], column, at == 1));
//! var copy = light.weights;
//! copy[i] = x;
//! light.weights = copy;
//! ```
//!
//! A function that writes through a pointer to such a part is passed a copy, which is stored after
//! the call. That is left out in a module whose pointers alias in a way that WGSL forbids.

mod stores;

use chiaro_ir::AddressSpace::{Function, Private, Workgroup};
use chiaro_ir::{CallGraph, Contents, Diagnostic, Feature, Module, Op, Scalar, Value};
use chiaro_ranges::Ranges;
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, setters};
use rustc_hash::FxHashSet;

use crate::stores::Stores;

/// The pass. By default it changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct DynamicStores {
    /// The components of vectors in function and private memory, for FXC.
    pub vectors: bool,
    /// The components of `bool` vectors, also in workgroup memory, for Metal on Intel's GPUs.
    pub bool_vectors: bool,
    /// The columns of matrices in function and private memory, for FXC.
    pub matrices: bool,
    /// The elements of arrays within a function or private variable that is a struct, for FXC.
    pub arrays_in_structs: bool,
}

setters!(DynamicStores {
    with_vectors: vectors: bool,
    with_bool_vectors: bool_vectors: bool,
    with_matrices: matrices: bool,
    with_arrays_in_structs: arrays_in_structs: bool,
});

impl Transform for DynamicStores {
    type Output = ();
    const INFO: Info =
        Info::new("dynamic-stores", "stores whole values in place of parts at a run-time index");

    fn is_needed(&self, module: &Module) -> bool {
        let is_chosen = |op| matches!(op, Op::Index { base, .. } if self.takes(module, base));
        let holds_bool = |space| module.may_contain(Feature::Memory(space, Contents::BOOL));
        let may_apply = self.vectors
            || self.matrices
            || self.arrays_in_structs
            || (self.bool_vectors && [Function, Private, Workgroup].into_iter().any(holds_bool));
        may_apply
            && module.may_contain(Feature::Index)
            && module.values().any(|(_, op)| is_chosen(op))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let functions = CallGraph::new(module).reachable(module.functions());
        let may_copy = chiaro_aliasing::conflicts(module, functions.iter().copied()).is_empty();
        let mut stores = Stores { pass: self, ranges: Ranges::default() };
        // The variables and parameters that are written. A callee comes before its callers.
        let mut written = FxHashSet::default();
        for function in functions {
            stores.ranges.enter_function(Some(function));
            let mut walk = module.walk(module[function].body);
            while let Some(inst) = walk.next_where(module, Op::may_take_pointer) {
                if let Op::Store { pointer, value } = module.op(inst) {
                    written.insert(module.root(pointer));
                    if self.chosen_step(module, pointer).is_some() {
                        stores.build(&mut module.before(inst), pointer, value);
                        module.remove(inst);
                    }
                } else if let Op::Call { function: callee, args } = module.op(inst) {
                    for at in 0..module.list(args).len() {
                        let pointer = module.list(args)[at];
                        if !written.contains(&module[callee].params[at].value) {
                            continue;
                        }
                        written.insert(module.root(pointer));
                        if may_copy && self.chosen_step(module, pointer).is_some() {
                            module.list_mut(args)[at] = stores.lend_copy(module, inst, pointer);
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

impl DynamicStores {
    /// Whether a store at a run-time index into `base` is to be rewritten.
    fn takes(&self, module: &Module, base: Value) -> bool {
        let (space, whole) = (module.type_of(base).space(), module.type_of(base).pointee());
        let is_own = matches!(space, Some(Function | Private));
        if whole.is_vector() {
            // WGSL § Component Reference from Vector Memory View lets a store to one component
            // write them all, so this adds no race.
            let is_bool = whole.scalar() == Some(Scalar::Bool);
            (self.vectors && is_own)
                || (self.bool_vectors && is_bool && (is_own || space == Some(Workgroup)))
        } else if whole.is_matrix() {
            self.matrices && is_own
        } else {
            let variable = || module.type_of(module.root(base)).pointee();
            self.arrays_in_structs
                && is_own
                && module.types.is_constructible(whole)
                && module.types.as_struct(variable()).is_some()
        }
    }

    /// The first step on the way from a variable to `pointer` that is to be rewritten.
    fn chosen_step(&self, module: &Module, pointer: Value) -> Option<Value> {
        let is_chosen = |&step: &Value| matches!(module.op(step), Op::Index { base, .. } if self.takes(module, base));
        stores::steps(module, pointer).filter(is_chosen).last()
    }
}
