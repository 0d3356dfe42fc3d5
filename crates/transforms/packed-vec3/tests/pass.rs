//! Every byte must stay where it was when vectors are packed.

use chiaro_packed_vec3::PackedVec3;
use chiaro_testing::assert_pass;

#[test]
fn vectors_and_components() {
    let shader = "
        struct Body { position: vec3f, mass: f32, trail: array<vec3f> }
        @group(0) @binding(0) var<storage, read_write> body: Body;
        fn double(p: ptr<storage, vec3f, read_write>) { *p *= 2; }
        @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
            body.trail[i] = body.position;
            body.trail[i][i + 1] += body.mass;
            double(&body.trail[i]);
        }";
    assert_pass!(PackedVec3::default(), shader);
}

#[test]
fn whole_copies_use_helpers() {
    let shader = "
        struct Frame { basis: mat2x3f, points: array<vec3u, 9> }
        @group(0) @binding(0) var<storage, read_write> frames: array<Frame, 2>;
        @compute @workgroup_size(1) fn main() { var copy = frames[0]; frames[1] = copy; }";
    assert_pass!(PackedVec3::default(), shader);
}

#[test]
fn booleans_and_atomics_in_workgroup_memory() {
    let shader = "
        struct Shared { flags: vec3<bool>, count: atomic<u32> }
        var<workgroup> shared_data: Shared;
        @compute @workgroup_size(1) fn main() {
            shared_data.flags = vec3(true, false, false);
            shared_data.flags.z = shared_data.flags.x;
            out = vec3u(workgroupUniformLoad(&shared_data.flags)) + workgroupUniformLoad(&shared_data.count);
        }
        @group(0) @binding(0) var<storage, read_write> out: vec3u;";
    assert_pass!(PackedVec3::default(), shader);
}

#[test]
fn other_widths_in_a_binding_array() {
    let shader = "// dialect: wgpu
        enable wgpu_binding_array, wgpu_int16;
        struct Cell { short: vec3<i16>, flag: u16, long: array<vec3<u64>, 2> }
        @group(0) @binding(0) var<storage, read_write> cells: binding_array<Cell, 2>;
        @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
            cells[i].long[i] = vec3<u64>(cells[0].short);
        }";
    assert_pass!(PackedVec3::default(), shader);
}
