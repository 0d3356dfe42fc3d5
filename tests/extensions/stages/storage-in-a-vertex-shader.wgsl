// dialect: wgpu
// vertices: 3
// storage 0:0: u32 0 0 0 9
// after 0:0: u32 10 11 12 9
// The standard refuses a writable buffer here, and the dialect warns of it.
@group(0) @binding(0) var<storage, read_write> seen: array<u32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  seen[index] = 10 + index;
  return vec4(f32(index & 1) * 4 - 1, f32(index & 2) * 2 - 1, 0, 1);
}

@fragment
fn main() -> @location(0) u32 {
  return 1;
}
