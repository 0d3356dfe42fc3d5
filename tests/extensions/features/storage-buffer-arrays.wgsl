// dialect: wgpu
// expect: accept
enable wgpu_binding_array;
struct Cell { value: u32 }
@group(0) @binding(0) var<storage, read_write> data: binding_array<Cell, 4>;

@compute @workgroup_size(4)
fn main(@builtin(workgroup_id) group: vec3u) {
  data[group.x].value = 1;
}
