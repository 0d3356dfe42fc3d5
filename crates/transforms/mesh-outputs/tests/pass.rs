//! The ends of task and mesh shaders. `tests/extensions/meshes` draws with them.

use chiaro_mesh_outputs::{MeshOutputs, Transform};
use chiaro_testing::{Check, assert_pass, parse};

fn shader(entry_point: &str) -> String {
    format!(
        "// dialect: wgpu
        enable wgpu_mesh_shader;
        struct Vertex {{ @builtin(position) position: vec4f }}
        struct Line {{ @per_primitive @location(0) width: f32, @builtin(line_indices) ends: vec2u }}
        struct Mesh {{
            @builtin(primitive_count) lines_used: u32,
            @builtin(vertices) vertices: array<Vertex, 9>,
            @builtin(primitives) lines: array<Line, 4>,
            @builtin(vertex_count) vertices_used: u32,
        }}
        var<workgroup> out: Mesh;
        var<task_payload> payload: u32;
        {entry_point}"
    )
}

fn check(entry_point: &str) -> Check {
    Check::from(&*shader(entry_point)).without_running()
}

const MESH: &str = "@mesh(out) @workgroup_size(2, 2) fn main() { out.vertices_used = 2; }";

#[test]
fn the_invocations_share_the_copying() {
    assert_pass!(MeshOutputs::default(), check(MESH));
}

#[test]
fn an_invocation_that_returns_early_still_takes_part() {
    let main = "@mesh(out) @workgroup_size(16) fn main(@builtin(local_invocation_id) id: vec3u) {
        if id.x > 0 { return; }
        out.vertices_used = 2;
    }";
    assert_pass!(MeshOutputs::default().with_index_checks(false), check(main));
}

#[test]
fn the_first_invocation_chooses_the_grid() {
    let main = "@task @payload(payload) @workgroup_size(4)
        fn main(@builtin(local_invocation_index) i: u32) -> @builtin(mesh_task_size) vec3u {
            if i == 1 { return vec3(0); }
            return vec3(i + 1);
        }";
    assert_pass!(
        MeshOutputs::default().with_max_grid_side(100).with_max_grid_total(1000),
        check(main)
    );
}

#[test]
fn a_lone_invocation_shares_nothing() {
    let main = "struct Grid { @builtin(mesh_task_size) size: vec3u }
        @task @payload(payload) @workgroup_size(1) fn main() -> Grid { return Grid(vec3(payload)); }";
    assert_pass!(MeshOutputs::default().with_grid_checks(false), check(main));
}

#[test]
fn a_second_run_is_idle() {
    let mut module = parse(&shader(MESH));
    assert!(MeshOutputs::default().is_needed(&module));
    MeshOutputs::default().run(&mut module).unwrap();
    assert!(!MeshOutputs::default().is_needed(&module));
}
