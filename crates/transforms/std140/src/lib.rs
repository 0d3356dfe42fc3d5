//! Makes every uniform buffer obey `std140`, which is all that plain Vulkan 1.1 and OpenGL have.
//!
//! There, the elements of arrays and the columns of matrices are a multiple of 16 bytes apart, and
//! structs start and end at such multiples. WGSL's two-row and `f16` matrices break that rule, and
//! so may anything under `uniform_buffer_standard_layout`. Such a buffer is read as 16-byte
//! registers:
//!
//! ```wgsl
//! @group(0) @binding(0) var<uniform> rotation: mat2x2f;
//! let column = rotation[1];
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! @group(0) @binding(0) var<uniform> rotation: array<vec4u, 1>;
//! let column = bitcast<vec2f>(vec2(rotation[0].z, rotation[0].w));
//! ```
//!
//! Every byte stays where it was, and a buffer that already obeys the rules keeps its type. The new
//! type is rounded up to 16 bytes, but the bytes that this adds are never read.

use chiaro_ir::{AddressSpace, Diagnostic, Feature, Global, Module, Type, TypeKind, Types};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, Property, setters};
use chiaro_words::store_as_words;
use rustc_hash::FxHashMap;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Std140 {
    /// Turns every uniform buffer into registers, for a target with layout rules of its own.
    pub all_uniforms: bool,
    /// Does the same for immediate data, for a target that keeps it in a uniform buffer.
    pub immediates: bool,
}

setters!(Std140 { with_all_uniforms: all_uniforms: bool, with_immediates: immediates: bool });

impl Transform for Std140 {
    type Output = ();
    const INFO: Info = Info::new("std140", "makes uniform buffers obey the std140 rules")
        .needs(&[Property::NO_BUFFER_VIEWS])
        .leaves(Mark::STD140);

    fn is_needed(&self, module: &Module) -> bool {
        (module.may_contain(Feature::Space(AddressSpace::Uniform)) || self.immediates)
            && self.chosen(module).next().is_some()
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let chosen: Vec<_> = self.chosen(module).collect();
        // Without buffer views, a uniform is only ever loaded from.
        store_as_words(module, &chosen, |_, _, _| None)
    }
}

impl Std140 {
    fn chosen(&self, module: &Module) -> impl Iterator<Item = Global> {
        let mut known = FxHashMap::default();
        module.globals().filter(move |&global| {
            let ty = module.global_type(global);
            let is_uniform = ty.space() == Some(AddressSpace::Uniform)
                || (self.immediates && ty.space() == Some(AddressSpace::Immediate));
            is_uniform && (self.all_uniforms || !obeys(&module.types, ty.pointee(), &mut known))
        })
    }
}

/// Whether a type is laid out as `std140` would have it. `known` holds the verdicts so far.
fn obeys(types: &Types, ty: Type, known: &mut FxHashMap<Type, bool>) -> bool {
    match types.kind(ty) {
        TypeKind::Matrix { .. } => types.stride(ty).is_some_and(|stride| stride % 16 == 0),
        TypeKind::Array { element, stride, .. } => stride % 16 == 0 && obeys(types, element, known),
        TypeKind::Struct => {
            // No member may start in the last 16 bytes that a matrix, array or struct reaches into.
            let mut free_from = 0;
            types.members(ty).iter().all(|member| {
                let is_free = u64::from(member.offset) >= free_from;
                if member.ty.width() > 0 {
                    return is_free;
                }
                free_from = (u64::from(member.offset) + u64::from(types.size(member.ty)))
                    .next_multiple_of(16);
                is_free && member.offset % 16 == 0 && obeys_once(types, member.ty, known)
            })
        }
        TypeKind::BindingArray { element, .. } => obeys(types, element, known),
        TypeKind::PackedVec3(_) => false,
        TypeKind::Scalar(_) | TypeKind::Vector { .. } | TypeKind::Atomic(_) => true,
        // These are in no uniform buffer, once `buffer-view` has run.
        TypeKind::Void
        | TypeKind::Pointer { .. }
        | TypeKind::Sampler { .. }
        | TypeKind::Texture(_)
        | TypeKind::AtomicVec2u
        | TypeKind::RayQuery { .. }
        | TypeKind::AccelerationStructure { .. }
        | TypeKind::Buffer(_) => true,
    }
}

/// As `obeys`, but looks at each type once, since nested structs can repeat one exponentially
/// often.
fn obeys_once(types: &Types, ty: Type, known: &mut FxHashMap<Type, bool>) -> bool {
    if ty.is_matrix() {
        return obeys(types, ty, known);
    }
    known.get(&ty).copied().unwrap_or_else(|| {
        let verdict = obeys(types, ty, known);
        known.insert(ty, verdict);
        verdict
    })
}
