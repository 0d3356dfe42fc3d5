//! No workgroup memory may be read before it is zeroed.

use chiaro_testing::{Check, Hazard, assert_pass, parse};
use chiaro_zero_workgroup::{Transform, ZeroWorkgroup};

#[test]
fn nested_arrays_and_atomics() {
    let shader = "
        struct Cell { count: atomic<u32>, weights: array<vec2f, 3> }
        struct Ids { @builtin(local_invocation_index) local: u32 }
        var<workgroup> cells: array<Cell, 4>;
        var<workgroup> flag: bool;
        var<workgroup> unused: u32;
        @group(0) @binding(0) var<storage, read_write> out: array<f32, 4>;
        @compute @workgroup_size(2, 2) fn main(ids: Ids) {
            let i = ids.local;
            out[i] = cells[i].weights[i % 3].y + f32(atomicLoad(&cells[3 - i].count)) + f32(flag);
        }";
    assert_pass!(
        ZeroWorkgroup::default(),
        Check::from(shader).removing(Hazard::UninitializedWorkgroup)
    );
}

#[test]
fn millions_of_members_are_refused() {
    let structs: String =
        (0..24).map(|at| format!("struct S{} {{ a: S{at}, b: S{at} }}", at + 1)).collect();
    let shader = format!(
        "alias S0 = atomic<u32>; {structs} var<workgroup> w: S24; @compute @workgroup_size(1) fn main() {{ _ = &w; }}"
    );
    let error = ZeroWorkgroup::default().run(&mut parse(&shader)).unwrap_err();
    assert_eq!(error.message(), "`w` has too many members to be zeroed");
}

#[test]
fn only_a_large_struct_is_taken_apart() {
    let stores = |size: u32| {
        let shader = format!(
            "struct S {{ a: u32, @size({size} - 4) b: u32 }}
            var<workgroup> w: array<S, 1>;
            @compute @workgroup_size(1) fn main() {{ let copy = w[0].b; }}"
        );
        let check = Check::from(shader.as_str()).removing(Hazard::UninitializedWorkgroup);
        check.run(&ZeroWorkgroup::default()).matches("store ").count()
    };
    assert_eq!([stores(1024), stores(1028)], [1, 2]);
}

#[test]
fn a_payload_is_zeroed_only_by_the_task_shader() {
    let shader = "// dialect: wgpu
        enable wgpu_mesh_shader;
        struct Vertex { @builtin(position) position: vec4f }
        struct Point { @builtin(point_index) index: u32 }
        struct Mesh {
            @builtin(vertices) vertices: array<Vertex, 1>, @builtin(vertex_count) vertex_count: u32,
            @builtin(primitives) points: array<Point, 1>, @builtin(primitive_count) point_count: u32,
        }
        var<workgroup> out: Mesh;
        var<task_payload> payload: array<u64, 2>;
        @task @payload(payload) @workgroup_size(2) fn task() -> @builtin(mesh_task_size) vec3u { return vec3(1); }
        @mesh(out) @payload(payload) @workgroup_size(1) fn mesh() {}";
    assert_pass!(ZeroWorkgroup::default(), Check::from(shader).without_running());
}
