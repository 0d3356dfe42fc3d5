//! Keeps `frag_depth` inside the viewport's range of depths, as WebGPU does. Vulkan, Metal and OpenGL
//! let a depth outside it through.
//!
//! ```wgsl
//! @fragment fn main() -> @builtin(frag_depth) f32 { return depth(); }
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! struct DepthRange { min_depth: f32, max_depth: f32 }
//! var<uniform> depth_range: DepthRange;
//! … return min(max(depth(), depth_range.min_depth), depth_range.max_depth);
//! ```
//!
//! The two bounds may also be immediate data, or constants: see [`Bounds`].

mod immediates;

use std::hash::{Hash, Hasher};

use chiaro_ir::{
    Access, AddressSpace, Binding, Builder, BuiltinValue, Diagnostic, EarlyDepthTest, EntryPoint,
    Function, Global, Module, Op, Stage, Type, Value,
};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, Property, setters};

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct DepthClamp {
    /// Where the two bounds come from: `{ fixed = [0.0, 1.0] }` by default, `{ uniform = BINDING }`
    /// or `{ immediates = OFFSET }`.
    pub bounds: Bounds,
}

setters!(DepthClamp { with_bounds: bounds: Bounds });

/// Where the viewport's least and greatest depth come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Bounds {
    /// They are always these.
    Fixed(Depths),
    /// A new uniform buffer at this binding holds them, as two `f32`.
    Uniform(Binding),
    /// The immediate data holds them from this byte on, after any that the shader has.
    Immediates(u32),
}

impl Default for Bounds {
    fn default() -> Self {
        Self::Fixed(Depths(0.0, 1.0))
    }
}

/// The least and the greatest depth. Two pairs are equal if their bits are.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Depths(pub f32, pub f32);

impl Depths {
    fn bits(self) -> [u32; 2] {
        [self.0, self.1].map(f32::to_bits)
    }
}

impl PartialEq for Depths {
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl Eq for Depths {}

impl Hash for Depths {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().hash(state);
    }
}

const MEMBERS: [(&str, Type); 2] = [("min_depth", Type::F32), ("max_depth", Type::F32)];

impl Transform for DepthClamp {
    /// The variables whose last two members are the bounds.
    type Output = Vec<Global>;
    const INFO: Info = Info::new("depth-clamp", "keeps `frag_depth` inside the viewport's depths")
        .needs(&[Property::IO_VARIABLES]);

    fn is_needed(&self, module: &Module) -> bool {
        module.entry_points().any(|entry| gives_depth(module, entry))
            && !Mark::DEPTH_CLAMP.is_on(module)
    }

    fn apply(&self, module: &mut Module) -> Result<Vec<Global>, Diagnostic> {
        let entries: Vec<_> = module.entry_points().filter(|&it| gives_depth(module, it)).collect();
        let mut variables = Vec::new();
        match self.bounds {
            Bounds::Fixed(Depths(least, most)) => {
                if !(0.0 <= least && least <= most && most <= 1.0) {
                    let error = format!("a viewport cannot have the depths {least} to {most}");
                    return Err(Diagnostic::error(error).with_note("they must rise, from 0 to 1"));
                }
                for entry in entries {
                    clamp(module, entry, |b| [b.f32(least), b.f32(most)]);
                }
            }
            Bounds::Uniform(binding) => {
                module.check_binding_is_free(binding, "the viewport's depths")?;
                let ty = module.define_struct("DepthRange", &MEMBERS);
                let pointer = ty.pointer(AddressSpace::Uniform, Access::Read);
                let uniform = module.define_global("depth_range", pointer, Some(binding));
                entries.into_iter().for_each(|entry| clamp_by_members(module, entry, uniform, 0));
                variables.extend(module.as_global(uniform));
            }
            Bounds::Immediates(offset) => {
                for (entry, variable, first) in immediates::extend(module, &entries, offset)? {
                    clamp_by_members(module, entry, variable, first);
                    variables.extend(module.as_global(variable));
                }
            }
        }
        module.add_mark(Mark::DEPTH_CLAMP.pass());
        Ok(variables)
    }
}

/// A forced early test ignores the depth that the shader gives.
fn gives_depth(module: &Module, entry: Function) -> bool {
    let is_heeded = |data: &EntryPoint| {
        data.stage == Stage::Fragment && data.early_depth_test != Some(EarlyDepthTest::Force)
    };
    module[entry].entry_point.as_ref().is_some_and(is_heeded)
        && module.has_builtin(entry, BuiltinValue::FragDepth)
}

/// Clamps to the member `first` of a variable, and the one after it.
fn clamp_by_members(module: &mut Module, entry: Function, variable: Value, first: u32) {
    clamp(module, entry, |b| [first, first + 1].map(|at| b.load(b.member(variable, at))));
}

fn clamp(module: &mut Module, entry: Function, bounds: impl Fn(&Builder) -> [Value; 2]) {
    let depth = module.port_variable(entry, AddressSpace::Output, BuiltinValue::FragDepth);
    let mut walk = module.walk(module[entry].body);
    while let Some(inst) = walk.next(module) {
        if let Op::Store { pointer, value } = module.op(inst)
            && Some(pointer) == depth
        {
            let b = module.before(inst);
            let [least, most] = bounds(&b);
            // Some drivers' `clamp` is wrong for subnormals.
            let value = b.min(b.max(value, least), most);
            module.set_op(inst, Op::Store { pointer, value });
        }
    }
}
