//! Gives binding arrays without a size the one that the host has chosen, so that their indices can
//! be checked.
//!
//! ```wgsl
//! @group(0) @binding(1) var layers: binding_array<texture_2d<f32>>;
//! ```
//!
//! With a size of 16 for that binding, it becomes:
//!
//! ```wgsl
//! @group(0) @binding(1) var layers: binding_array<texture_2d<f32>, 16>;
//! ```

use std::collections::BTreeMap;

pub use chiaro_ir::Binding;
use chiaro_ir::{Contents, Diagnostic, Feature, Length, Module, Op, Value};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, setters};

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct SizeBindingArrays {
    /// A size for any other binding than that of an array without one does nothing.
    pub sizes: Vec<ArraySize>,
}

setters!(SizeBindingArrays { with_sizes: sizes: Vec<ArraySize> });

/// How many resources the host binds to one binding array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct ArraySize {
    /// The binding that the array has in the module.
    pub binding: Binding,
    /// Its number of elements, which is not 0.
    pub size: u32,
}

impl Transform for SizeBindingArrays {
    type Output = ();
    const INFO: Info = Info::new("size-binding-arrays", "gives binding arrays the host's sizes")
        .cannot_follow(&[Mark::ROBUSTNESS]);

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Type(Contents::BINDING_ARRAY))
            && self.sizes.iter().any(|it| unsized_arrays(module).any(|(_, at)| at == it.binding))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let sizes = self.sizes_of_variables(module)?;
        for (inst, base, index) in constant_indices(module, &sizes)? {
            module.set_op(inst, Op::Member { base, index });
        }
        for (variable, size) in sizes {
            let ty = module.type_of(variable);
            let element = module.types.resource(ty).pointee();
            let sized = module.types.binding_array(element, Length::Fixed(size));
            module.set_type(variable, ty.with_pointee(sized));
        }
        Ok(())
    }
}

impl SizeBindingArrays {
    fn sizes_of_variables(&self, module: &Module) -> Result<BTreeMap<Value, u32>, Diagnostic> {
        let mut sizes = BTreeMap::new();
        for (variable, binding) in unsized_arrays(module) {
            let refuse = |problem| {
                let name = module.name_str(variable).unwrap_or_default();
                Err(Diagnostic::error(format!("`{name}` is given {problem}"))
                    .at(module.span(variable)))
            };
            for given in self.sizes.iter().filter(|given| given.binding == binding) {
                if given.size == 0 {
                    return refuse("a size of 0");
                }
                if sizes.insert(variable, given.size).is_some() {
                    return refuse("two sizes");
                }
            }
        }
        Ok(sizes)
    }
}

fn unsized_arrays(module: &Module) -> impl Iterator<Item = (Value, Binding)> {
    let length = |global| module.types.binding_array_length(module.global_type(global));
    let arrays = module.globals().filter(move |&global| length(global) == Some(Length::Runtime));
    arrays.filter_map(|global| Some((module[global].value, module[global].binding?)))
}

/// Each `Index` into one of the arrays by a constant, with the array and that constant. As in an
/// array that the shader sizes, one that is out of range is an error.
fn constant_indices(
    module: &Module,
    sizes: &BTreeMap<Value, u32>,
) -> Result<Vec<(Value, Value, u32)>, Diagnostic> {
    let mut found = Vec::new();
    for inst in module.functions().flat_map(|function| module.descendants(module[function].body)) {
        if let Op::Index { base, index } = module.op(inst)
            && let Some(&size) = sizes.get(&base)
            && let Some(index) = module.as_u32(index)
        {
            if index >= size {
                let name = module.name_str(base).unwrap_or_default();
                let error = format!("the index {index} is out of range for `{name}`");
                return Err(Diagnostic::error(error)
                    .at(module.span(inst))
                    .with_note(format!("the options give it a size of {size}")));
            }
            found.push((inst, base, index));
        }
    }
    Ok(found)
}
