//! Ray queries, whose functions are methods of `intersection_query`.

use chiaro_c_like::{Expressions, Templates};
use chiaro_ir::{Builtin, Contents, Global, Literal, Span, Stage, Type, Value};

use super::Printer;
use crate::Version;

const VERSION: Version = Version::new(2, 4);

/// Metal has a setting for each group of flags that exclude one another.
const RESET: &str = "void wgsl_reset(thread $A& query, raytracing::instance_acceleration_structure scene, $T e) {
    raytracing::intersection_params params;
    if (e.flags & 0x1u) { params.force_opacity(raytracing::forced_opacity::opaque); }
    if (e.flags & 0x2u) { params.force_opacity(raytracing::forced_opacity::non_opaque); }
    if (e.flags & 0x4u) { params.accept_any_intersection(true); }
    if (e.flags & 0x10u) { params.set_triangle_cull_mode(raytracing::triangle_cull_mode::back); }
    if (e.flags & 0x20u) { params.set_triangle_cull_mode(raytracing::triangle_cull_mode::front); }
    if (e.flags & 0x40u) { params.set_opacity_cull_mode(raytracing::opacity_cull_mode::opaque); }
    if (e.flags & 0x80u) { params.set_opacity_cull_mode(raytracing::opacity_cull_mode::non_opaque); }
    if (e.flags & 0x100u) { params.set_geometry_cull_mode(raytracing::geometry_cull_mode::triangle); }
    if (e.flags & 0x200u) { params.set_geometry_cull_mode(raytracing::geometry_cull_mode::bounding_box); }
    query.reset(raytracing::ray(e.origin, e.dir, e.tmin, e.tmax), scene, e.cull_mask & 0xffu, params);
}";

/// A hit in a box has one number as a candidate, and another once it is committed.
const KIND: &str = "uint wgsl_kind(raytracing::intersection_type type, uint box) {
    if (type == raytracing::intersection_type::triangle) { return 1u; }
    return type == raytracing::intersection_type::bounding_box ? box : 0u;
}";

impl Printer<'_> {
    pub(super) fn ray_type(&mut self, name: &str) {
        self.needs.raise(&mut self.w, VERSION, Span::NONE, "ray_query");
        self.w.push("raytracing::").push(name);
    }

    /// Notes what an entry point that has these variables needs in order to trace rays.
    pub(super) fn check_rays(&mut self, stage: Stage, globals: &[Global]) {
        let module = self.module;
        let is_scene = |&&it: &&Global| {
            module.types.contains(module.global_type(it), Contents::ACCELERATION_STRUCTURE)
        };
        let Some(&scene) = globals.iter().find(is_scene) else { return };
        let span = module.span(module[scene].value);
        let feature = match stage {
            Stage::Compute => "Ray tracing in compute pipelines",
            Stage::Vertex | Stage::Fragment => "Ray tracing in render pipelines",
            Stage::Task | Stage::Mesh => {
                return self.w.lacks(span, "ray queries in task and mesh shaders");
            }
        };
        self.require(VERSION, feature, span, "acceleration_structure");
    }

    #[cold]
    pub(super) fn ray_call(&mut self, inst: Value, function: Builtin, args: &[Value]) {
        let (module, ty) = (self.module, self.module.type_of(inst));
        let is_committed =
            args.last().and_then(|&it| module.literal(it)) == Some(Literal::Bool(true));
        if let (Builtin::RayQueryInitialize, &[query, _, ray]) = (function, args) {
            self.helper_name(RESET, module.type_of(ray), module.type_of(query));
            self.arguments(args);
        } else if function == Builtin::HitKind {
            self.helper_name(KIND, Type::VOID, Type::VOID);
            let committed = "(#0.get_committed_intersection_type(), 2u)";
            let candidate = "(#0.get_candidate_intersection_type(), 3u)";
            self.template(if is_committed { committed } else { candidate }, ty, args);
        } else if let Some(template) = template(function, is_committed) {
            self.template(template, ty, args);
        } else if let Some(member) = hit_member(function) {
            self.template(
                if is_committed { "#0.get_committed_" } else { "#0.get_candidate_" },
                ty,
                args,
            );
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
        RayQueryProceed => "#0.next()",
        RayQueryGenerateIntersection => "#0.commit_bounding_box_intersection($1)",
        RayQueryConfirmIntersection => "#0.commit_triangle_intersection()",
        RayQueryTerminate => "#0.abort()",
        HitDistance if is_committed => "#0.get_committed_distance()",
        HitDistance => "#0.get_candidate_triangle_distance()",
        HitFrontFace if is_committed => "#0.is_committed_triangle_front_facing()",
        HitFrontFace => "#0.is_candidate_triangle_front_facing()",
        // A query cannot read it in Metal, and wgpu specifies that it is always 0.
        HitRecordOffset => "uint(0)",
        _ => return None,
    })
}

/// What follows `get_committed_` or `get_candidate_` in the name of the method that reads this.
#[expect(clippy::wildcard_enum_match_arm, reason = "a function that no table has is refused")]
fn hit_member(function: Builtin) -> Option<&'static str> {
    use Builtin::*;
    Some(match function {
        HitInstanceCustomData => "user_instance_id",
        HitInstanceIndex => "instance_id",
        HitGeometryIndex => "geometry_id",
        HitPrimitiveIndex => "primitive_id",
        HitBarycentrics => "triangle_barycentric_coord",
        HitObjectToWorld => "object_to_world_transform",
        HitWorldToObject => "world_to_object_transform",
        _ => return None,
    })
}
