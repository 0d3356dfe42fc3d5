//! Zeroes workgroup memory and a task shader's payload as a workgroup starts, with all invocations
//! sharing the work.
//!
//! ```wgsl
//! var<workgroup> tile: array<f32, 256>;
//! var<workgroup> count: atomic<u32>;
//! @compute @workgroup_size(64) fn main() { … }
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) index: u32) {
//!   if index < 1 { atomicStore(&count, 0); }
//!   for (var i = index; i < 256; i += 64) { tile[i] = 0; }
//!   workgroupBarrier();
//!   …
//! }
//! ```

use std::cmp::Ordering;
use std::collections::BTreeMap;

use chiaro_ir::{
    AddressSpace, Builder, Builtin, BuiltinValue, CallGraph, Contents, Diagnostic, Feature,
    Function, Length, Module, Stage, Type, TypeKind, Types, Value,
};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Property, at_prologue};

/// A larger struct is zeroed member by member.
const MAX_WHOLE_SIZE: u32 = 1024;
/// Nested structs can describe billions of members in a few lines.
const MAX_STORES: usize = 1 << 16;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct ZeroWorkgroup {}

/// One step from a variable towards a part of it.
#[derive(Clone, Copy)]
enum Step {
    Member(u32),
    /// Into each of this many elements.
    Elements(u32),
    /// Into each element of a variable whose length is an override.
    AllElements,
}

/// How many places one store stands for: `each`, times any length that is an override.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Count {
    length: Option<Value>,
    each: u32,
}

/// The stores that zero everything, by how many elements each stands for. Each is a variable and
/// the steps to one of its parts.
type Stores = BTreeMap<Count, Vec<(Value, Vec<Step>)>>;

impl Transform for ZeroWorkgroup {
    type Output = ();
    const INFO: Info = Info::new("zero-workgroup", "zeroes workgroup memory at the start")
        .needs(&[Property::SETTLED_OVERRIDES, Property::NO_BUFFER_VIEWS]);

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Space(AddressSpace::Workgroup))
            || module.may_contain(Feature::Space(AddressSpace::TaskPayload))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let graph = CallGraph::new(module);
        let plans = module.entry_points().map(|entry| Ok((entry, plan(module, &graph, entry)?)));
        for (entry, stores) in plans.collect::<Result<Vec<_>, Diagnostic>>()? {
            let size = module[entry].entry_point.as_ref().and_then(|it| it.workgroup_size);
            if let Some(size) = size.filter(|_| !stores.is_empty()) {
                zero(module, entry, size, &stores);
            }
        }
        Ok(())
    }
}

fn plan(module: &Module, graph: &CallGraph, entry: Function) -> Result<Stores, Diagnostic> {
    let (mut stores, mut total) = (Stores::new(), 0);
    for global in graph.reachable_globals(entry) {
        let (variable, ty) = (module[global].value, module.global_type(global));
        #[expect(clippy::wildcard_enum_match_arm, reason = "no other length can be an override")]
        let (part, length, mut path) = match module.types.kind(ty.pointee()) {
            TypeKind::Array { element, length: Length::Override(length), .. } => {
                (element, Some(length), vec![Step::AllElements])
            }
            _ => (ty.pointee(), None, Vec::new()),
        };
        let mut found = |each, path: &[Step]| {
            stores.entry(Count { length, each }).or_default().push((variable, path.to_vec()));
            total += 1;
            total <= MAX_STORES
        };
        // A mesh shader's payload holds what the task shader has left in it.
        let is_fresh = ty.space() == Some(AddressSpace::Workgroup)
            || (ty.space() == Some(AddressSpace::TaskPayload)
                && module[entry].stage() == Some(Stage::Task));
        if is_fresh && !leaves(&module.types, part, 1, &mut path, &mut found) {
            let error =
                format!("`{}` has too many members to be zeroed", module.global_name(global));
            return Err(Diagnostic::error(error).at(module.span(variable)).with_note(format!(
                "the limit is {MAX_STORES}, with an array's element counted once"
            )));
        }
    }
    Ok(stores)
}

/// Calls `found` for each part that one store can zero, until it returns false.
#[expect(clippy::wildcard_enum_match_arm, reason = "one store zeroes any other type")]
fn leaves(
    types: &Types,
    ty: Type,
    count: u32,
    path: &mut Vec<Step>,
    found: &mut impl FnMut(u32, &[Step]) -> bool,
) -> bool {
    let mut enter = |step, part, count| {
        path.push(step);
        let goes_on = leaves(types, part, count, path, found);
        path.pop();
        goes_on
    };
    match types.kind(ty) {
        TypeKind::Array { element, length: Length::Fixed(1), .. } => {
            enter(Step::Member(0), element, count)
        }
        TypeKind::Array { element, length: Length::Fixed(length), .. } => {
            enter(Step::Elements(length), element, count * length)
        }
        TypeKind::Struct
            if types.contains(ty, Contents::ARRAY | Contents::ATOMIC)
                || types.size(ty) > MAX_WHOLE_SIZE =>
        {
            (0..)
                .zip(types.members(ty))
                .all(|(index, member)| enter(Step::Member(index), member.ty, count))
        }
        _ => found(count, path),
    }
}

fn zero(module: &mut Module, entry: Function, size: [Value; 3], stores: &Stores) {
    let invocations =
        module.workgroup_size(entry).map(|it| it.into_iter().fold(1, u32::saturating_mul));
    let (mut b, index) = at_prologue(module, entry, |module| {
        module.builtin_input(entry, BuiltinValue::LocalInvocationIndex)
    });
    let step = invocations.map_or_else(
        || size.iter().fold(b.u32(1), |product, &side| b.mul(product, b.convert(Type::U32, side))),
        |invocations| b.u32(invocations),
    );
    for (&Count { length, each }, stores) in stores {
        let body = |b: &mut Builder, at| {
            stores.iter().for_each(|(variable, path)| store(b, *variable, path, each, at))
        };
        let count = length.map_or(b.u32(each), |it| b.mul(b.convert(Type::U32, it), b.u32(each)));
        match invocations.filter(|_| length.is_none()).map(|invocations| each.cmp(&invocations)) {
            Some(Ordering::Equal) => body(&mut b, index),
            Some(Ordering::Less) => _ = b.if_then(b.lt(index, count), |b| body(b, index)),
            Some(Ordering::Greater) | None => _ = b.for_range(index, count, step, body),
        }
    }
    b.builtin(Builtin::WorkgroupBarrier, &[]);
}

/// Zeroes one of the places that `path` leads to. `at` numbers them in the order of their addresses.
fn store(b: &Builder, variable: Value, path: &[Step], each: u32, at: Value) {
    let (mut pointer, mut inner, mut is_outermost) = (variable, each, true);
    let element = |inner| if inner > 1 { b.div(at, b.u32(inner)) } else { at };
    for &step in path {
        pointer = match step {
            Step::Member(index) => b.member(pointer, index),
            Step::AllElements => b.index(pointer, element(inner)),
            Step::Elements(length) => {
                inner /= length;
                let index = element(inner);
                b.index(pointer, if is_outermost { index } else { b.rem(index, b.u32(length)) })
            }
        };
        is_outermost &= matches!(step, Step::Member(_));
    }
    let ty = b.type_of(pointer).pointee();
    if let TypeKind::Atomic(scalar) = b.kind(ty) {
        b.builtin(Builtin::AtomicStore, &[pointer, b.zero(Type::of(scalar))]);
    } else {
        b.store(pointer, b.zero(ty));
    }
}
