//! Keeps each workgroup variable of a composite type as flat arrays of scalars. Intel's Direct3D 12
//! driver may miscompile any other.
//!
//! ```wgsl
//! struct Bin { sum: vec2f, weight: f32, count: atomic<u32> }
//! var<workgroup> bins: array<Bin, 8>;
//! bins[i].weight = 1;
//! atomicAdd(&bins[i].count, 1);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! var<workgroup> bins_f32: array<f32, 24>;
//! var<workgroup> bins_atomic_u32: array<atomic<u32>, 8>;
//! bins_f32[i * 3 + 2] = 1;
//! atomicAdd(&bins_atomic_u32[i], 1);
//! ```
//!
//! There is one array for each type of scalar or atomic in the variable. They have no padding, so they
//! never take more memory than it did. An array whose length is an override stays as it is.
//!
//! A check of the flat index could not keep an index inside its own array. So unless `robustness` has
//! run, this pass clamps each index itself.
//!
//! Functions that take pointers to workgroup memory are copied, as by `specialize-pointers`. A long
//! array is stored in a loop that indexes its value, so `spill-values` should follow this pass.

mod access;
mod layout;

use chiaro_ir::{
    AddressSpace, Contents, Diagnostic, Feature, Global, Length, Module, Op, Type, TypeKind, Types,
};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, Property, setters};
use chiaro_words::simplify_accesses;
use rustc_hash::FxHashMap;

use self::access::{Arrays, Rewriter};
use self::layout::{Layout, Leaf};

/// The pass. By default its switch is off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct WorkgroupArrays {
    /// A workgroup variable of a composite type becomes flat arrays of scalars, with atomics apart.
    pub flatten: bool,
}

setters!(WorkgroupArrays { with_flatten: flatten: bool });

impl Transform for WorkgroupArrays {
    type Output = ();
    const INFO: Info =
        Info::new("workgroup-arrays", "keeps workgroup variables as flat arrays of scalars")
            .needs(&[Property::MESH_CALLS])
            .cannot_follow(&[Mark::PACKED_TYPES]);

    fn is_needed(&self, module: &Module) -> bool {
        self.flatten
            && module.may_contain(Feature::Space(AddressSpace::Workgroup))
            && composite_variables(module).next().is_some()
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let variables: Vec<_> = composite_variables(module).collect();
        simplify_accesses(module, &variables)?;
        let (mut layout, mut arrays) = (Layout::default(), FxHashMap::default());
        for global in variables {
            let variable = module[global].value;
            arrays.insert(variable, declare_arrays(module, &mut layout, global));
            module.remove(variable);
        }
        let clamps = !Mark::ROBUSTNESS.is_on(module);
        let mut rewriter = Rewriter { layout, clamps };
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next_where(module, Op::may_take_pointer) {
            if let Some(pointer) = module.first_operand(inst)
                && module.type_of(pointer).space() == Some(AddressSpace::Workgroup)
                && let Some(arrays) = arrays.get(&module.root(pointer))
            {
                rewriter.rewrite(module, inst, pointer, arrays);
            }
        }
        Ok(())
    }
}

fn composite_variables(module: &Module) -> impl Iterator<Item = Global> {
    module.globals().filter(|&global| {
        let ty = module.global_type(global);
        ty.space() == Some(AddressSpace::Workgroup)
            && !module.types.contains(ty, Contents::OVERRIDE_SIZE | Contents::BUFFER)
            && !is_flat(&module.types, ty.pointee())
    })
}

/// Whether this is a scalar or an atomic, or an array of them without gaps.
fn is_flat(types: &Types, ty: Type) -> bool {
    let element = if let TypeKind::Array { element, .. } = types.kind(ty) { element } else { ty };
    matches!(types.kind(element), TypeKind::Scalar(_) | TypeKind::Atomic(_))
        && !types.contains(ty, Contents::EXPLICIT_STRIDE)
}

/// Declares the arrays that take the place of a variable.
fn declare_arrays(module: &mut Module, layout: &mut Layout, global: Global) -> Arrays {
    let (pointer, span) = (module.global_type(global), module.span(module[global].value));
    let counts = layout.counts(&module.types, pointer.pointee());
    let mut leaves: Vec<_> = Leaf::all().filter(|&leaf| counts.of(leaf) > 0).collect();
    // With the widest first, a target that puts the arrays end to end needs no gaps between them.
    leaves.sort_by_key(|leaf| std::cmp::Reverse(leaf.scalar.size()));
    let declare = |&leaf: &Leaf| {
        let name = match (module.global_name(global), leaves.len(), leaf.is_atomic) {
            (name, 1, _) => name.to_owned(),
            (name, _, false) => [name, "_", leaf.scalar.name()].concat(),
            (name, _, true) => [name, "_atomic_", leaf.scalar.name()].concat(),
        };
        let element =
            if leaf.is_atomic { module.types.atomic(leaf.scalar) } else { Type::of(leaf.scalar) };
        let ty = module.types.array(element, Length::Fixed(counts.of(leaf)));
        let array = module.define_global(&name, pointer.with_pointee(ty), None);
        module.set_span(array, span);
        (leaf, array)
    };
    leaves.iter().map(declare).collect()
}
