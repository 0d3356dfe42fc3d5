//! Stores variables as arrays of words, for layouts and views that a target's types cannot spell.
//!
//! ```wgsl
//! var<storage, read_write> light: Light;  // `power` is at byte 12
//! light.power = 2.0;
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! var<storage, read_write> light: array<u32, 4>;
//! light[3] = bitcast<u32>(2.0);
//! ```

mod access;
mod address;
mod place;

use chiaro_ir::{
    AddressSpace, Builtin, Contents, Diagnostic, Feature, Global, Module, Op, Scalar, Type, Value,
};
use chiaro_specialize::{Passing, specialize};
use chiaro_split::{Splitter, is_inlined};
use rustc_hash::{FxHashMap, FxHashSet};

pub use address::Address;
pub use place::{Place, may_be_partial_row};

/// Retypes variables as arrays, and turns each access to them into arithmetic on its byte offset.
///
/// A uniform or immediate becomes an array of `vec4<u32>`. Other memory becomes one of `u32`, or of a
/// 16-bit type if any is stored to it. Each buffer of a binding array becomes a struct of such an array. The variables must hold no atomics, and their sizes must not be overrides.
///
/// This rewrites loads, stores, and steps to a member or element. Any other instruction that takes a pointer
/// into one of the variables goes to `other`, with the place that the pointer stands for. If that instruction
/// makes a pointer, `other` returns the new pointer's place. If not, it rewrites the instruction itself.
///
/// Functions that take pointers into the variables' address spaces are [specialized](specialize). Only that
/// can fail, and the module then stays as it was.
pub fn store_as_words(
    module: &mut Module,
    variables: &[Global],
    other: impl FnMut(&mut Module, Value, Place) -> Option<Place>,
) -> Result<(), Diagnostic> {
    simplify_accesses(module, variables)?;
    let (words, is_affected) = (word_types(module, variables), in_spaces_of(module, variables));
    let mut places = FxHashMap::with_capacity_and_hasher(56, Default::default());
    for &global in variables {
        let variable = module[global].value;
        places.insert(variable, Place::retype(module, variable, words[&variable]));
    }
    rewrite(module, places, is_affected, other);
    Ok(())
}

/// Rewrites each access to the variables so that it starts from the variable and not from a
/// parameter, and loads or stores no more than a matrix.
///
/// Functions that take pointers into the variables' address spaces are [specialized](specialize). If
/// that fails, the module stays as it was.
pub fn simplify_accesses(module: &mut Module, variables: &[Global]) -> Result<(), Diagnostic> {
    let is_affected = in_spaces_of(module, variables);
    let passing = |ty| if is_affected(ty) { Passing::Nothing } else { Passing::Anything };

    // Splitting a large value makes helper functions, whose copies can be counted only after the
    // module has been edited. So in that case a clone is kept, to restore the module on failure.
    let needs_helper = |ty: Type| is_affected(ty) && !is_inlined(&module.types, ty.pointee());
    let original = module.may_access_whole(needs_helper).then(|| module.clone());
    specialize(module, |_, ty| passing(ty))?;
    if module.may_access_whole(|ty| is_affected(ty) && !ty.pointee().is_matrix()) {
        let chosen: FxHashSet<Value> = variables.iter().map(|&it| module[it].value).collect();
        let is_chosen = |module: &Module, inst| {
            Splitter::accessed(module, inst).is_some_and(|it| chosen.contains(&origin(module, it)))
        };
        Splitter::new(|_, pointer| !pointer.pointee().is_matrix()).split_all(module, is_chosen);
    }
    // The splitter's helper functions take pointers too.
    specialize(module, |_, ty| passing(ty)).inspect_err(|_| {
        if let Some(original) = original {
            *module = original;
        }
    })
}

/// A test of whether a type is a pointer into the address space of any of the variables.
fn in_spaces_of(module: &Module, variables: &[Global]) -> impl Fn(Type) -> bool + use<> {
    let mut is_affected = [false; AddressSpace::ALL.len()];
    for space in variables.iter().filter_map(|&global| module.global_type(global).space()) {
        is_affected[space as usize] = true;
    }
    move |ty| ty.space().is_some_and(|space| is_affected[space as usize])
}

/// The type of word that each variable needs.
fn word_types(module: &Module, variables: &[Global]) -> FxHashMap<Value, Type> {
    let mut words: FxHashMap<Value, Type> =
        variables.iter().map(|&global| (module[global].value, Type::U32)).collect();
    // An `f16` need not keep the bits of a NaN, so where there are both, the words are integers.
    for (contents, short) in [(Contents::F16, Scalar::F16), (Contents::INT16, Scalar::U16)] {
        if !module.may_contain(Feature::Type(contents)) {
            continue;
        }
        for function in module.functions() {
            module.for_each_descendant(module[function].body, |module, inst| {
                if let Op::Store { pointer, .. } = module.op(inst)
                    && module.types.contains(module.type_of(pointer), contents)
                {
                    words.entry(origin(module, pointer)).and_modify(|word| *word = Type::of(short));
                }
            });
        }
    }
    words
}

/// The variable that a pointer is made from, by way of any parts and views.
fn origin(module: &Module, pointer: Value) -> Value {
    let mut root = module.root(pointer);
    while let Op::Convert(_) | Op::Builtin { .. } = module.op(root)
        && let Some(base) = module.first_operand(root)
    {
        root = module.root(base);
    }
    root
}

fn rewrite(
    module: &mut Module,
    mut places: FxHashMap<Value, Place>,
    is_affected: impl Fn(Type) -> bool,
    mut other: impl FnMut(&mut Module, Value, Place) -> Option<Place>,
) {
    let mut walk = module.walk_all();
    while let Some(inst) = walk.next_where(module, Op::may_take_pointer) {
        let pointer =
            module.first_operand(inst).filter(|&pointer| is_affected(module.type_of(pointer)));
        let Some(&place) = pointer.and_then(|pointer| places.get(&pointer)) else { continue };
        let ty = module.type_of(inst);
        #[expect(clippy::wildcard_enum_match_arm, reason = "the caller rewrites the rest")]
        let next = match module.op(inst) {
            _ if let Some(buffer) = place.buffer(module, inst) => Some(buffer),
            Op::Member { base, index } => Some(place.member(module, base, index)),
            Op::Index { base, index } => Some(place.element(&mut module.before(inst), base, index)),
            Op::Load(_) => {
                module.rebuild(inst, |b| place.load(b, ty));
                None
            }
            Op::Builtin { function: Builtin::WorkgroupUniformLoad, .. } => {
                module.rebuild(inst, |b| b.between_barriers(|b| place.load(b, ty)));
                None
            }
            Op::Store { value, .. } => {
                place.store(&module.before(inst), value);
                module.remove(inst);
                None
            }
            Op::Use(_) => {
                module.set_op(inst, Op::Use(place.variable()));
                None
            }
            _ => other(module, inst, place),
        };
        if let Some(next) = next {
            places.insert(inst, next);
            module.remove(inst);
        }
    }
}
