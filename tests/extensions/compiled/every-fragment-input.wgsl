// dialect: wgpu
// expect: accept
// Values at each vertex beside an interpolated one, and a depth that the early test ignores.
enable wgpu_per_vertex;
struct Varyings { @builtin(position) position: vec4f, @location(0) color: vec3f, @location(1) gain: f32 }

@vertex
fn vertex(@builtin(view_index) view: u32) -> Varyings {
  return Varyings(vec4(), vec3(f32(view)), 1);
}

@fragment @early_depth_test(force)
fn main(
  @location(0) @interpolate(per_vertex) colors: array<vec3f, 3>,
  @location(1) gain: f32,
  @builtin(barycentric_no_perspective) weights: vec3f,
  @builtin(view_index) view: u32,
) -> @builtin(frag_depth) f32 {
  return dot(colors[view], weights) * gain;
}
