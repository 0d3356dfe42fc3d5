//! Marks each index into a binding array that may differ between invocations. Without that mark,
//! Vulkan and Direct3D may use one invocation's index for all.
//!
//! ```wgsl
//! fn first_texel(t: texture_2d<f32>) -> vec4f { return textureLoad(t, vec2(0), 0); }
//! let color = first_texel(layers[in.material]) + first_texel(layers[frame.sky]);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! fn first_texel(index: u32) -> vec4f { return textureLoad(layers[nonUniform(index)], vec2(0), 0); }
//! let color = first_texel(in.material) + first_texel(frame.sky);
//! ```
//!
//! The mark does not travel with an argument, so a function that is passed an element takes its index
//! instead. An index that the uniformity analysis proves to be the same for all is left alone.
//!
//! Other passes rebuild indices and pass pointers to new functions, so this one runs last. It may run
//! again, and a printer asks for that with [`NonUniformIndices::PROPERTY`].

mod lengths;

use chiaro_ir::{Builtin, Contents, Diagnostic, Feature, Module, Op, Type, Value};
use chiaro_specialize::{Passing, specialize};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Property, setters};
use chiaro_uniformity::varying_indices;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct NonUniformIndices {
    /// In compute shaders, takes `arrayLength` of one buffer at a time, in a loop of subgroup functions, for a
    /// driver that ignores the mark there.
    pub serial_lengths: bool,
}

setters!(NonUniformIndices { with_serial_lengths: serial_lengths: bool });

impl NonUniformIndices {
    /// What holds once the pass has nothing left to do. The module itself is looked at each time.
    pub const PROPERTY: Property =
        Property::new("non-uniform indices marked", "non-uniform-indices", |module| {
            has_binding_arrays(module)
                && (!passed_elements(module).is_empty() || !unmarked(module).is_empty())
        });
}

impl Transform for NonUniformIndices {
    type Output = ();
    const INFO: Info =
        Info::new("non-uniform-indices", "marks the indices of binding arrays that may vary");

    fn is_needed(&self, module: &Module) -> bool {
        has_binding_arrays(module)
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let passed = passed_elements(module);
        // A function may pass on a part of its buffer, so for pointers the address space decides.
        let is_like = |ty: Type, other: &Type| {
            ty == *other || (ty.is_pointer() && ty.space() == other.space())
        };
        specialize(module, |_, ty| {
            if passed.iter().any(|other| is_like(ty, other)) {
                Passing::Nothing
            } else {
                Passing::Anything
            }
        })?;
        for inst in unmarked(module) {
            if let Op::Index { base, index } = module.op(inst) {
                let index = module.before(inst).builtin(Builtin::NonUniform, &[index]);
                module.set_op(inst, Op::Index { base, index });
            }
        }
        if self.serial_lengths {
            lengths::serialize(module);
        }
        Ok(())
    }
}

fn has_binding_arrays(module: &Module) -> bool {
    module.may_contain(Feature::Type(Contents::BINDING_ARRAY))
}

fn is_binding_array(module: &Module, value: Value) -> bool {
    module.types.binding_array_length(module.type_of(value)).is_some()
}

fn instructions(module: &Module) -> impl Iterator<Item = Op> {
    let all = module.functions().flat_map(|function| module.descendants(module[function].body));
    all.map(|inst| module.op(inst))
}

/// The types of the arguments that are elements of binding arrays, or point into one.
fn passed_elements(module: &Module) -> Vec<Type> {
    let mut types = Vec::new();
    for op in instructions(module) {
        let Op::Call { args, .. } = op else { continue };
        for &arg in module.list(args) {
            if is_binding_array(module, module.root(arg)) && !types.contains(&module.type_of(arg)) {
                types.push(module.type_of(arg));
            }
        }
    }
    types
}

/// Each `Index` that needs a mark and has none.
fn unmarked(module: &Module) -> Vec<Value> {
    let lacks_mark = |op| {
        let Op::Index { base, index } = op else { return false };
        is_binding_array(module, base)
            && !matches!(
                module.op(index),
                Op::Constant(_) | Op::Builtin { function: Builtin::NonUniform, .. }
            )
    };
    if !instructions(module).any(lacks_mark) {
        return Vec::new();
    }
    varying_indices(module).into_iter().filter(|&inst| lacks_mark(module.op(inst))).collect()
}
