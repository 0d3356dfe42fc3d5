//! The reads that make a hit. `tests/extensions/rays` runs them on a device.

use chiaro_ray_intersections::RayIntersections;
use chiaro_testing::{Check, assert_pass};

fn reading(function: &str) -> Check {
    let shader = format!(
        "// dialect: wgpu
        enable wgpu_ray_query;
        fn distance() -> f32 {{ var query: ray_query; return {function}(&query).t; }}"
    );
    Check::from(&*shader).without_running()
}

#[test]
fn any_committed_hit_has_a_distance() {
    assert_pass!(RayIntersections::default(), reading("rayQueryGetCommittedIntersection"));
}

#[test]
fn a_candidate_has_a_distance_only_if_it_is_a_triangle() {
    assert_pass!(RayIntersections::default(), reading("rayQueryGetCandidateIntersection"));
}
