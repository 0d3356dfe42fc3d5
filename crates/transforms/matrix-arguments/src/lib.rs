//! Passes an argument that is or holds a matrix as a pointer to a copy. Qualcomm's Vulkan driver
//! may miscompile one that is passed by value.
//!
//! ```wgsl
//! fn apply(m: mat4x4f, v: vec4f) -> vec4f { return m * v; }
//! let p = apply(scene.view, v);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! fn apply(m: ptr<function, mat4x4f>, v: vec4f) -> vec4f { return *m * v; }
//! var argument = scene.view;
//! let p = apply(&argument, v);
//! ```
//!
//! Each pointer is to a whole function variable, which every target can pass. Passes that split a
//! store make functions that take matrices, so they should run first.

use chiaro_ir::{Access, AddressSpace, Contents, Diagnostic, Feature, Function, Module, Op, Value};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, setters};

/// The pass. By default its switch is off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct MatrixArguments {
    /// An argument that is or holds a matrix is passed as a pointer to a copy.
    pub by_pointer: bool,
}

setters!(MatrixArguments { with_by_pointer: by_pointer: bool });

impl Transform for MatrixArguments {
    type Output = ();
    const INFO: Info = Info::new("matrix-arguments", "passes matrices as pointers to copies");

    fn is_needed(&self, module: &Module) -> bool {
        self.by_pointer
            && module.may_contain(Feature::Call)
            && module.may_contain(Feature::Type(Contents::MATRIX))
            && module.functions().any(|function| takes_matrix(module, function))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next_where(module, |op| matches!(op, Op::Call { .. })) {
            let Op::Call { args, .. } = module.op(inst) else { continue };
            for at in 0..module.list(args).len() {
                let arg = module.list(args)[at];
                if holds_matrix(module, arg) {
                    let b = module.before(inst);
                    let copy = b.var("argument", b.type_of(arg), Some(arg));
                    module.list_mut(args)[at] = copy;
                }
            }
        }
        let callees: Vec<_> = module.functions().filter(|&it| takes_matrix(module, it)).collect();
        callees.into_iter().for_each(|function| take_pointers(module, function));
        Ok(())
    }
}

fn holds_matrix(module: &Module, value: Value) -> bool {
    let ty = module.type_of(value);
    !ty.is_pointer() && module.types.contains(ty, Contents::MATRIX)
}

fn takes_matrix(module: &Module, function: Function) -> bool {
    module[function].entry_point.is_none()
        && module[function].params.iter().any(|param| holds_matrix(module, param.value))
}

/// Each old parameter becomes a load from a new one, so none of its uses has to change.
fn take_pointers(module: &mut Module, function: Function) {
    for at in (0..module[function].params.len()).rev() {
        let old = module[function].params[at].value;
        if !holds_matrix(module, old) {
            continue;
        }
        let ty = module.type_of(old).pointer(AddressSpace::Function, Access::ReadWrite);
        let pointer = module.new_value(Op::Param, ty, module.span(old));
        module.set_name(pointer, module.name(old));
        module[function].params[at].value = pointer;
        module.set_op(old, Op::Load(pointer));
        module.at_start(module[function].body).take(old);
    }
}
