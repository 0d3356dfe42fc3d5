//! Keeps every index and texture coordinate in range (WGSL § Out-of-Bounds Access).
//!
//! ```wgsl
//! weights[i] = table[j] + table[j & 7];
//! ```
//!
//! With eight elements in `table`, and `weights` sized at run time, that becomes:
//!
//! ```wgsl
//! weights[min(i, arrayLength(&weights) - 1)] = table[min(u32(j), 7)] + table[j & 7];
//! ```
//!
//! An index that [range analysis](chiaro_ranges::Ranges) shows to be inside is left alone. A load
//! from a texture is clamped to its edge, and a store or atomic operation outside a texture is dropped.
//! An index into a binding array without a size cannot be checked: run `size-binding-arrays` first.

mod textures;

use chiaro_ir::{
    Builder, Builtin, Contents, Diagnostic, Feature, Length, Module, Op, Scalar, TypeKind, Value,
};
use chiaro_ranges::Ranges;
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, Property, setters};

/// The pass. By default it checks everything.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Robustness {
    /// Checks indices into vectors, matrices, arrays and binding arrays.
    pub indices: bool,
    /// Checks the coordinates, layers, levels and samples of texture functions.
    pub textures: bool,
}

setters!(Robustness { with_indices: indices: bool, with_textures: textures: bool });

impl Default for Robustness {
    fn default() -> Self {
        Self { indices: true, textures: true }
    }
}

/// What the pass found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Checks {
    /// Run-time indices that were given a clamp.
    pub added: u32,
    /// Run-time indices that were shown to need no check.
    pub avoided: u32,
}

impl Transform for Robustness {
    type Output = Checks;
    const INFO: Info = Info::new("robustness", "keeps indices and texture coordinates in range")
        .needs(&[Property::SETTLED_OVERRIDES, Property::NO_BUFFER_VIEWS])
        .leaves(Mark::ROBUSTNESS);

    fn is_needed(&self, module: &Module) -> bool {
        let calls = |&function: &Builtin| module.may_contain(Feature::Builtin(function));
        (self.indices && module.may_contain(Feature::Index))
            || (self.textures
                && (textures::CHECKED.iter().any(calls)
                    || module.may_contain(Feature::Type(Contents::ATOMIC_TEXTURE))))
    }

    fn apply(&self, module: &mut Module) -> Result<Checks, Diagnostic> {
        let (mut ranges, mut checks) = (Ranges::default(), Checks::default());
        let mut walk = module.walk_all();
        let is_wanted = |op| {
            matches!(op, Op::Loop { .. } | Op::Index { .. })
                || matches!(op, Op::Builtin { function, .. } if function.is_texture())
        };
        while let Some(inst) = walk.next_where(module, is_wanted) {
            ranges.enter_function(walk.function());
            #[expect(
                clippy::wildcard_enum_match_arm,
                reason = "the walk stops at no other operation"
            )]
            match module.op(inst) {
                Op::Loop { .. } if self.indices && module.may_contain(Feature::Index) => {
                    _ = ranges.enter_loop(module, inst)
                }
                Op::Index { base, index } if self.indices && !has_unknown_length(module, base) => {
                    // An array whose length is not yet known has at least one element.
                    let count = module.types.part_count(module.type_of(base).pointee());
                    if ranges.of(module, index).is_below(count.unwrap_or(1)) {
                        checks.avoided += u32::from(!module.is_constant(index));
                    } else {
                        clamp_index(module, inst, base, index, count);
                        checks.added += 1;
                    }
                }
                Op::Builtin { function, args }
                    if self.textures
                        && (textures::CHECKED.contains(&function)
                            || function.is_texture_atomic()) =>
                {
                    textures::check(module, inst, function, args)
                }
                _ => {}
            }
        }
        Ok(checks)
    }
}

/// Whether this is a binding array without a size. No target lets a shader ask for its length.
fn has_unknown_length(module: &Module, base: Value) -> bool {
    module.types.binding_array_length(module.type_of(base)) == Some(Length::Runtime)
}

fn clamp_index(module: &mut Module, inst: Value, base: Value, index: Value, count: Option<u32>) {
    let b = module.before(inst);
    let index = match count {
        Some(count) => b.min(unsigned(&b, index), b.u32(count - 1)),
        None if let TypeKind::Array { length: Length::Override(length), .. } =
            b.kind(b.type_of(base).pointee()) =>
        {
            below(&b, index, unsigned(&b, length))
        }
        None => below(&b, index, b.builtin(Builtin::ArrayLength, &[base])),
    };
    module.set_op(inst, Op::Index { base, index });
}

/// An index as `u32`s. A negative one becomes large, so that one comparison checks both ends.
fn unsigned(b: &Builder, value: Value) -> Value {
    b.convert(b.type_of(value).with_scalar(Scalar::U32), value)
}

/// Clamps `value` to the numbers below `count`.
fn below(b: &Builder, value: Value, count: Value) -> Value {
    b.min(unsigned(b, value), b.sub(count, b.number(b.type_of(count), 1)))
}
