// dialect: wgpu
// expect: accept
@fragment
fn main(@location(0) @interpolate(flat) wide: vec3<u64>) -> @location(0) vec4f {
  return vec4(vec3f(wide), 1);
}
