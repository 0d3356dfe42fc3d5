//! Ray queries, whose functions are methods of `RayQuery`. Its flags have wgpu's values.

use chiaro_c_like::Templates;
use chiaro_ir::{Builtin, Literal, Span, Value};

use super::Printer;

const RAY: &str = "RayDesc wgsl_ray($A e) {
    RayDesc ray;
    ray.Origin = e.origin;
    ray.TMin = e.tmin;
    ray.Direction = e.dir;
    ray.TMax = e.tmax;
    return ray;
}";

impl Printer<'_> {
    pub(super) fn ray_type(&mut self, name: &str) {
        self.require(5, "D3D12_RAYTRACING_TIER_1_1", Span::NONE, "ray_query");
        self.w.push(name);
    }

    #[cold]
    pub(super) fn ray_call(&mut self, inst: Value, function: Builtin, args: &[Value]) {
        let ty = self.module.type_of(inst);
        let is_committed =
            args.last().and_then(|&it| self.module.literal(it)) == Some(Literal::Bool(true));
        if let (Builtin::RayQueryInitialize, &[_, _, ray]) = (function, args) {
            self.template("#0.TraceRayInline($1, #2.flags, #2.cull_mask, ", ty, args);
            self.call_helper(RAY, ty, &[ray]);
            self.w.push(")");
        } else if let Some(template) = template(function, is_committed) {
            self.template(template, ty, args);
        } else if let Some(member) = hit_member(function) {
            self.template(if is_committed { "#0.Committed" } else { "#0.Candidate" }, ty, args);
            self.w.push(member).push("()");
        } else {
            self.w.lacks_function(inst, function);
        }
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a function that no table has is refused")]
fn template(function: Builtin, is_committed: bool) -> Option<&'static str> {
    use Builtin::*;
    Some(match function {
        RayQueryProceed => "#0.Proceed()",
        RayQueryGenerateIntersection => "#0.CommitProceduralPrimitiveHit($1)",
        RayQueryConfirmIntersection => "#0.CommitNonOpaqueTriangleHit()",
        RayQueryTerminate => "#0.Abort()",
        // wgpu numbers the kinds of a committed hit as HLSL does. A candidate is a triangle or a box.
        HitKind if is_committed => "uint(#0.CommittedStatus())",
        HitKind => "(#0.CandidateType() == CANDIDATE_NON_OPAQUE_TRIANGLE ? 1u : 3u)",
        HitDistance if is_committed => "#0.CommittedRayT()",
        HitDistance => "#0.CandidateTriangleRayT()",
        _ => return None,
    })
}

/// What follows `Committed` or `Candidate` in the name of the method that reads this.
#[expect(clippy::wildcard_enum_match_arm, reason = "a function that no table has is refused")]
fn hit_member(function: Builtin) -> Option<&'static str> {
    use Builtin::*;
    Some(match function {
        HitInstanceCustomData => "InstanceID",
        HitInstanceIndex => "InstanceIndex",
        HitRecordOffset => "InstanceContributionToHitGroupIndex",
        HitGeometryIndex => "GeometryIndex",
        HitPrimitiveIndex => "PrimitiveIndex",
        HitBarycentrics => "TriangleBarycentrics",
        HitFrontFace => "TriangleFrontFace",
        HitObjectToWorld => "ObjectToWorld4x3",
        HitWorldToObject => "WorldToObject4x3",
        _ => return None,
    })
}
