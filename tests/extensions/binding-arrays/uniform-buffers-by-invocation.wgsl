// dialect: wgpu
// storage 0:0: u32 0 x4
// after 0:0: u32 1 12 3 14
// uniform 0:1[0]: u32 1 2 3 4
// uniform 0:1[1]: u32 11 12 13 14
// unsafe with naga: it does not mark the index of a uniform buffer as non-uniform
enable wgpu_binding_array;
struct Material { color: vec4u }
@group(0) @binding(0) var<storage, read_write> results: array<u32>;
@group(0) @binding(1) var<uniform> materials: binding_array<Material, 2>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  results[index] = materials[index % 2].color[index];
}
