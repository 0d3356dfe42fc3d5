// dialect: wgpu
// vertices: 3
// pixels:
//   33335555
//   33335555
//   33335555
//   33335555
//   33335555
//   33335555
//   33335555
//   33335555
// The standard refuses this branch, and the dialect warns of it. No quad is split, so the
// derivatives have their usual values.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4(f32(index & 1) * 4 - 1, f32(index & 2) * 2 - 1, 0, 1);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) u32 {
  if position.x < 4 {
    return u32(round(dpdx(3 * position.x)));
  }
  return u32(round(fwidth(5 * position.y)));
}
