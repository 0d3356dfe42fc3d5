//! What is tidied, and what must stay as it is.

use chiaro_testing::{Check, assert_pass, shaders};
use chiaro_tidy::Tidy;

fn compute(body: &str) -> String {
    format!(
        "struct Data {{ corner: vec3f, count: i32, sum: vec4f, turns: array<mat4x4f, 2>, rows: array<vec2f, 2> }}
        @group(0) @binding(0) var<storage, read_write> data: Data;
        @compute @workgroup_size(1) fn main() {{ {body} }}"
    )
}

#[test]
fn generated_code_gets_lets_and_a_for() {
    let body = "
        var i: i32; var copy: vec3f; var point: vec4f; var idle: f32;
        copy = data.corner;
        point = vec4f(copy.x, copy.y, copy.z, 1);
        i = 0;
        while i < 2 { data.sum += point * transpose(data.turns[i]); idle = 3; i += 1; }";
    assert_pass!(Tidy::default(), &*compute(body));
}

#[test]
fn a_variable_that_carries_a_value_round_a_loop_stays_outside_it() {
    let body = "
        var last: f32; var chosen: f32;
        for (var i = 0; i < 3; i++) {
            data.sum[i] = last;
            last = f32(i + 5);
            if i == 0 { chosen = data.corner.x; }
            data.corner[i] = chosen;
        }";
    assert_pass!(Tidy::default(), &*compute(body));
}

#[test]
fn a_constant_that_wgsl_would_refuse_waits_until_run_time() {
    let body = "
        var zero: i32; var big: u32;
        zero = 0;
        big = 0x80000000u;
        data.count = data.count / (zero + 0) + i32((big + 0) << 1);";
    assert_pass!(Tidy::default(), &*compute(body));
}

#[test]
fn a_transpose_by_hand_is_found() {
    let body = "
        let a = data.rows[0];
        let b = data.rows[1];
        data.rows[0] = data.sum.xy * mat2x2f(vec2f(a.x, b.x), vec2f(a.y, b.y));
        data.rows[1] = data.sum.xy * mat2x2f(vec2f(a.x, b.x), vec2f(b.y, a.y));";
    assert_pass!(Tidy::default(), &*compute(body));
}

#[test]
fn a_resource_stays_named() {
    assert_pass!(Tidy::default(), &*compute("let unused = data.count + 1;"));
}

#[test]
fn every_construct_computes_the_same() {
    for (_, source) in shaders::CONSTRUCTS.iter().chain([&("statements", shaders::STATEMENTS)]) {
        Check::from(*source).run(&Tidy::default());
    }
}
