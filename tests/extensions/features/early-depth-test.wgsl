// dialect: wgpu
// expect: accept
@fragment @early_depth_test(force)
fn main() -> @location(0) vec4f {
  return vec4(1);
}
