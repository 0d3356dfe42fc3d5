//! Gives array elements a stride by wrapping each in a struct of that size.
//!
//! `weights[i]` on an `array<f32>` with a stride of 16 becomes `weights[i].element`, on an array of:
//!
//! ```wgsl
//! struct padded_16 { @size(16) element: f32 }
//! ```

mod elements;

use chiaro_ir::{Module, Op, Span, StructBuilder, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

pub use elements::wrap_elements;

/// The structs with which a pass gives array elements their stride.
#[derive(Clone, Debug, Default)]
pub struct Wrappers {
    by_layout: FxHashMap<(Type, u32), Type>,
    all: FxHashSet<Type>,
}

impl Wrappers {
    /// The struct of `size` bytes that holds an `element`. It is made only once, so `name` and `align`
    /// matter only in the first call.
    pub fn wrap(
        &mut self,
        module: &mut Module,
        name: &str,
        element: Type,
        size: u32,
        align: u32,
    ) -> Type {
        *self.by_layout.entry((element, size)).or_insert_with(|| {
            let mut wrapper = StructBuilder::new(module.names.intern(name), Span::NONE);
            wrapper.member(&module.types, module.names.intern("element"), element);
            wrapper.pad_to(size, align);
            let wrapper = wrapper.finish(&mut module.types);
            self.all.insert(wrapper);
            wrapper
        })
    }

    /// Whether this type, or what it points to, is one of these structs.
    pub fn contains(&self, ty: Type) -> bool {
        self.all.contains(&ty.pointee())
    }

    /// Updates a `Member` or `Index` whose base has been retyped. If its result has become a
    /// wrapper, a further step is added so that the result is the element inside it.
    pub fn step_through(&self, module: &mut Module, inst: Value) {
        let op = module.op(inst);
        let Some(ty) = module.infer(op).filter(|&ty| ty != module.type_of(inst)) else { return };
        module.set_type(inst, ty);
        if self.contains(ty) {
            let base = module.before(inst).push(op, ty);
            module.set_op(inst, Op::Member { base, index: 0 });
            module.set_type(inst, ty.with_pointee(module.types.members(ty.pointee())[0].ty));
        }
    }
}
