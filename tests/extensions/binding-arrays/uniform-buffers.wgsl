// dialect: wgpu
// results 0:0: f32
// uniform 0:1: u32 1 0 0 0
// uniform 0:2[0]: f32 1 2 3 4 5 6 7 8
// uniform 0:2[1]: f32 11 12 13 14 15 16 17 18
// The matrix has two rows, which some targets lay out differently in a uniform buffer.
// unsafe with naga: it does not decorate the elements of an array of uniform buffers as blocks
enable wgpu_binding_array;
struct Material { color: vec4f, turn: mat2x2f }
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var<uniform> same: vec4u;
@group(0) @binding(2) var<uniform> materials: binding_array<Material, 2>;

@compute @workgroup_size(1)
fn main() {
  results[0] = materials[same.x].color.z;        // = f32 13
  results[1] = materials[same.y].turn[same.x].x; // = 7
  let whole = materials[1];
  results[2] = whole.turn[1].y;                  // = 18
}
