//! How each function uses textures and untyped buffers, through any number of calls.

use std::collections::BTreeSet;

use crate::{Builtin, CallGraph, Function, List, Module, Op, Type, TypeKind, Value};

/// One way in which a texture or a `buffer` is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Texture { texture: Value, sampler: Option<Value> },
    Levels { texture: Value },
    View { buffer: Value, size: u32 },
}

impl Use {
    /// The same use, with the arguments of a call in place of the callee's parameters.
    fn seen_from_caller(self, module: &Module, callee: Function, args: List) -> Self {
        let passed = |value| {
            let at = module[callee].params.iter().position(|param| param.value == value);
            at.map_or(value, |at| origin(module, module.list(args)[at]))
        };
        match self {
            Self::Texture { texture, sampler } => {
                Self::Texture { texture: passed(texture), sampler: sampler.map(passed) }
            }
            Self::Levels { texture } => Self::Levels { texture: passed(texture) },
            Self::View { buffer, size } => Self::View { buffer: passed(buffer), size },
        }
    }
}

/// How each function uses textures and buffers, itself or through its callees. Only the functions
/// that an entry point reaches are known.
///
/// Each value in an answer is a variable, or a parameter of the function that was asked about.
#[derive(Clone, Debug)]
pub struct ResourceUses(Vec<BTreeSet<Use>>);

impl ResourceUses {
    /// Walks each function that an entry point reaches.
    pub fn new(module: &Module, graph: &CallGraph) -> Self {
        let mut all = vec![BTreeSet::<Use>::new(); module.function_count()];
        for function in graph.reachable(module.entry_points()) {
            let mut uses = BTreeSet::new();
            let is_call = |op| matches!(op, Op::Builtin { .. } | Op::Call { .. });
            for inst in module.descendants_where(module[function].body, is_call) {
                if let Op::Builtin { function, args } = module.op(inst) {
                    uses.extend(own_use(module, inst, function, args));
                    uses.extend(use_of_levels(module, function, args));
                } else if let Op::Call { function: callee, args } = module.op(inst) {
                    let of_callee = all[callee.index()].iter();
                    uses.extend(of_callee.map(|used| used.seen_from_caller(module, callee, args)));
                }
            }
            all[function.index()] = uses;
        }
        Self(all)
    }

    /// Each texture with each sampler that samples it, and with `None` if it is also used without one.
    pub fn textures(&self, function: Function) -> impl Iterator<Item = (Value, Option<Value>)> {
        self.0[function.index()].iter().filter_map(|used| match *used {
            Use::Texture { texture, sampler } => Some((texture, sampler)),
            Use::Levels { .. } | Use::View { .. } => None,
        })
    }

    /// Whether it counts a texture's levels, or may use one past the first without a sampler.
    pub fn uses_levels(&self, function: Function, texture: Value) -> bool {
        self.0[function.index()].contains(&Use::Levels { texture })
    }

    /// The bytes that the largest view of a `buffer` needs at the least: WGSL's `MinTypeSize`.
    pub fn view_size(&self, function: Function, buffer: Value) -> Option<u32> {
        let views = Use::View { buffer, size: 0 }..=Use::View { buffer, size: u32::MAX };
        match self.0[function.index()].range(views).next_back()? {
            Use::View { size, .. } => Some(*size),
            Use::Texture { .. } | Use::Levels { .. } => None,
        }
    }
}

fn own_use(module: &Module, inst: Value, function: Builtin, args: List) -> Option<Use> {
    if matches!(function, Builtin::BufferView | Builtin::BufferArrayView) {
        let size = least_size(module, module.type_of(inst).pointee());
        return Some(Use::View { buffer: origin(module, module.list(args)[0]), size });
    }
    let args = module.texture_args(function, args)?;
    let sampler = args.sampler.map(|sampler| origin(module, sampler));
    Some(Use::Texture { texture: origin(module, args.texture), sampler })
}

fn use_of_levels(module: &Module, function: Builtin, args: List) -> Option<Use> {
    let args = module.texture_args(function, args).filter(|args| args.sampler.is_none())?;
    let is_past_first = args.level.is_some_and(|level| !module.is_zero(level));
    (is_past_first || function == Builtin::TextureNumLevels)
        .then_some(Use::Levels { texture: origin(module, args.texture) })
}

/// What an argument stands for. A pointer to a `buffer` may have been converted to one of another size,
/// and a handle may be an element of a binding array.
fn origin(module: &Module, mut value: Value) -> Value {
    while let Op::Convert(pointer) = module.op(value) {
        value = pointer;
    }
    module.root(value)
}

/// Unlike the size of a struct, this has no padding after the one element of a runtime-sized array.
fn least_size(module: &Module, ty: Type) -> u32 {
    let types = &module.types;
    if let Some(last) = types.members(ty).last()
        && let TypeKind::Array { length, .. } = types.kind(last.ty)
        && length.fixed().is_none()
    {
        return last.offset.saturating_add(types.size(last.ty));
    }
    types.size(ty)
}
