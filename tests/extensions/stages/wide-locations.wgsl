// dialect: wgpu
// vertices: 3
// pixels:
//   37593759
//   37593759
//   37593759
//   37593759
//   37593759
//   37593759
//   37593759
//   37593759
// Three 64-bit numbers take two locations.
enable wgpu_f64;
struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) wide: vec3<u64>,
  @location(2) @interpolate(flat) fine: f64,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
  return Varyings(vec4(f32(index & 1) * 4 - 1, f32(index & 2) * 2 - 1, 0, 1), vec3(3lu, 7, 5) << vec3(40u), 1099511627776.5625);
}

@fragment
fn main(in: Varyings) -> @location(0) u32 {
  return vec4(vec3u(in.wide >> vec3(40u)), u32(fract(in.fine) * 16))[u32(in.position.x) % 4];
}
