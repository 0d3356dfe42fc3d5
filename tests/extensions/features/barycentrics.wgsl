// dialect: wgpu
// expect: accept
@fragment
fn main(@builtin(barycentric) weights: vec3f) -> @location(0) vec4f {
  return vec4(weights, 1);
}

@fragment
fn on_screen(@builtin(barycentric_no_perspective) weights: vec3f) -> @location(0) vec4f {
  return vec4(weights, 1);
}
