//! The guard of each call. `tests/extensions/rays` runs them on a device.

use chiaro_ir::{Builtin, Literal, Module, Op};
use chiaro_ray_query_guard::{RayQueryGuard, Transform};
use chiaro_testing::{Check, assert_pass, parse};

fn tracing(body: &str) -> String {
    format!(
        "// dialect: wgpu
        enable wgpu_ray_query, wgpu_ray_query_vertex_return;
        @group(0) @binding(0) var scene: acceleration_structure<vertex_return>;
        fn trace(ray: RayDesc) {{ var query: ray_query<vertex_return>; {body} }}"
    )
}

#[test]
fn a_plain_trace_tracks_only_its_phase() {
    let body = "rayQueryInitialize(&query, scene, ray);
        rayQueryProceed(&query);
        _ = rayQueryGetCommittedIntersection(&query);";
    assert_pass!(RayQueryGuard::default(), Check::from(&*tracing(body)).without_running());
}

#[test]
fn a_candidate_is_changed_or_read_only_if_it_is_of_the_right_kind() {
    let body = "while rayQueryProceed(&query) {
            rayQueryTerminate(&query);
            rayQueryConfirmIntersection(&query);
            rayQueryGenerateIntersection(&query, ray.tmax);
            _ = getCandidateHitVertexPositions(&query);
        }";
    assert_pass!(RayQueryGuard::default(), Check::from(&*tracing(body)).without_running());
}

#[test]
fn a_single_read_needs_only_that_the_query_has_proceeded() {
    let text = "fn $distance() -> f32 {
        %query: ptr<function, ray_query> = var
        %1: f32 = hitDistance %query, true
        return %1
    }";
    assert_pass!(RayQueryGuard::default(), Check::from(text).without_running());
}

#[test]
fn flags_that_wgpu_does_not_define_are_dropped() {
    let ray = "RayDesc(0x404, 255, 0, 1, vec3(0), vec3(1))";
    let mut module: Module = parse(&tracing(&format!("rayQueryInitialize(&query, scene, {ray});")));
    RayQueryGuard::default().run(&mut module).unwrap();
    let mut all = module.functions().flat_map(|it| module.descendants(module[it].body));
    let given = all.find_map(|inst| {
        let Op::Builtin { function: Builtin::RayQueryInitialize, args } = module.op(inst) else {
            return None;
        };
        Some(module.list(args)[2])
    });
    drop(all);
    let flags = module.constant_part(given.unwrap(), 0).unwrap();
    assert_eq!(module.literal(flags), Some(Literal::U32(4)));
}
