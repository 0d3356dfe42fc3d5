//! Turns Dawn's `atomic<vec2<u32>>` into the `atomic<u64>` that targets have.
//!
//! ```wgsl
//! var<storage, read_write> nearest: atomic<vec2u>;
//! atomicStoreMax(&nearest, pair);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! var<storage, read_write> nearest: atomic<u64>;
//! atomicMax(&nearest, (u64(pair.y) << 32) | u64(pair.x));
//! ```
//!
//! The low half comes first in both types, so every byte stays where it was.

use chiaro_ir::{
    Builtin, Contents, Diagnostic, Feature, Module, Op, Scalar, Type, TypeKind, TypeMap, Value,
};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct AtomicVec2u {}

impl Transform for AtomicVec2u {
    type Output = ();
    const INFO: Info = Info::new("atomic-vec2u", "turns atomic<vec2<u32>> into atomic<u64>");

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Type(Contents::ATOMIC_VEC2U))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        TypeMap::new(Contents::ATOMIC_VEC2U, "_u64").retype_all(module, &mut |module, ty| {
            let is_pair = module.types.kind(ty) == TypeKind::AtomicVec2u;
            if is_pair { module.types.atomic(Scalar::U64) } else { ty }
        });
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next(module) {
            replace_call(module, inst);
        }
        Ok(())
    }
}

fn replace_call(module: &mut Module, inst: Value) {
    let Op::Builtin { function, args } = module.op(inst) else { return };
    let pairs = [
        (Builtin::AtomicStoreMin, Builtin::AtomicMin),
        (Builtin::AtomicStoreMax, Builtin::AtomicMax),
    ];
    let Some((_, function)) = pairs.into_iter().find(|pair| pair.0 == function) else { return };
    let &[pointer, halves] = module.list(args) else { return };
    let b = module.before(inst);
    let [low, high] = [0, 1].map(|at| b.convert(Type::of(Scalar::U64), b.member(halves, at)));
    b.builtin(function, &[pointer, b.or(b.shl(high, b.u32(32)), low)]);
    module.remove(inst);
}
