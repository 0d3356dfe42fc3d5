// dialect: wgpu
// vertices: 3
// views: 2
// pixels:
//   11111111
//   11111111
//   11111111
//   11111111
//   11111111
//   11111111
//   11111111
//   11111111
//   ....2222
//   ....2222
//   ....2222
//   ....2222
//   ....2222
//   ....2222
//   ....2222
//   ....2222
// In the second view the triangle starts at the middle.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(view_index) view: u32) -> @builtin(position) vec4f {
  return vec4(f32(index & 1) * 4 - 1 + f32(view), f32(index & 2) * 2 - 1, 0, 1);
}

@fragment
fn main(@builtin(view_index) view: u32) -> @location(0) u32 {
  return view + 1;
}
