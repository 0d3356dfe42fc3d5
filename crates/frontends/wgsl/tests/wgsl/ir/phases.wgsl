// Const-expressions are folded, and override-expressions go to a block of their own.
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
override scale = 2u;
const STEPS = array(1, 2, 4);
var<workgroup> tile: array<vec3f, scale * 8>;
fn next() -> u32 { data[0]++; return data[0]; }
@compute @workgroup_size(scale) fn main(@builtin(local_invocation_index) id: u32) {
    for (var i = 0; i < 3 && next() > 0; i++) {
        let step = STEPS[i];
        tile[next()].y += f32(step) * f32(scale + 1);
    }
    switch id { case 0, 1: { return; } default: { _ = frexp(tile[id]).exp; } }
}
