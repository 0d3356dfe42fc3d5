//! Builds each `RayIntersection` from single reads, as targets have them. A member is read only if
//! this kind of hit has it, and is zero otherwise.
//!
//! ```wgsl
//! let hit = rayQueryGetCommittedIntersection(&query);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! var hit: RayIntersection;
//! hit.kind = hitKind(&query, true);
//! if hit.kind != RAY_QUERY_INTERSECTION_NONE {
//!   hit.t = hitDistance(&query, true);
//!   hit.instance_index = hitInstanceIndex(&query, true);
//!   …
//! }
//! if hit.kind == RAY_QUERY_INTERSECTION_TRIANGLE {
//!   hit.barycentrics = hitBarycentrics(&query, true);
//!   hit.front_face = hitFrontFace(&query, true);
//! }
//! ```

use chiaro_ir::{
    Builder, Builtin, Builtin::*, Diagnostic, Feature, HitKind, Module, Op, Type, Value,
};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;

/// The function that reads each member of `RayIntersection` after `kind`, in their order.
const READS: [Builtin; 10] = [
    HitDistance,
    HitInstanceCustomData,
    HitInstanceIndex,
    HitRecordOffset,
    HitGeometryIndex,
    HitPrimitiveIndex,
    HitBarycentrics,
    HitFrontFace,
    HitObjectToWorld,
    HitWorldToObject,
];

const WHOLE: [Builtin; 2] = [RayQueryGetCandidateIntersection, RayQueryGetCommittedIntersection];

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct RayIntersections {}

impl Transform for RayIntersections {
    type Output = ();
    const INFO: Info = Info::new("ray-intersections", "reads a ray's hit member by member");

    fn is_needed(&self, module: &Module) -> bool {
        WHOLE.into_iter().any(|function| module.may_contain(Feature::Builtin(function)))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next(module) {
            if let Op::Builtin { function, args } = module.op(inst)
                && WHOLE.contains(&function)
            {
                let (ty, query) = (module.type_of(inst), module.list(args)[0]);
                let is_committed = function == RayQueryGetCommittedIntersection;
                module.rebuild(inst, |b| intersection(b, ty, query, is_committed));
            }
        }
        Ok(())
    }
}

fn intersection(b: &mut Builder, ty: Type, query: Value, is_committed: bool) -> Value {
    let (hit, args) = (b.var("hit", ty, None), [query, b.bool(is_committed)]);
    let kind = b.named("kind", b.builtin(Builtin::HitKind, &args));
    b.store(b.member(hit, 0), kind);
    // A candidate that is no triangle is a box, which has no single distance.
    let needs_triangle = |function| {
        matches!(function, HitBarycentrics | HitFrontFace)
            || (function == HitDistance && !is_committed)
    };
    let read = |b: &Builder, of_triangle: bool| {
        for (at, function) in (1..).zip(READS).filter(|read| needs_triangle(read.1) == of_triangle)
        {
            b.store(b.member(hit, at), b.builtin(function, &args));
        }
    };
    b.if_then(b.ne(kind, b.u32(HitKind::None as u32)), |b| read(b, false));
    b.if_then(b.eq(kind, b.u32(HitKind::Triangle as u32)), |b| read(b, true));
    b.load(hit)
}
