// samples: 4
// targets: rgba8unorm
struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(perspective, sample) clip: vec3f,
  @location(1) @interpolate(linear, sample) linear: vec2f,
}

@vertex
fn vertex(@location(0) position: vec4f, @location(1) color: vec4f) -> Varyings {
  return Varyings(position, position.xyw, color.gb);
}

@fragment
fn main(in: Varyings) -> @location(0) vec4f {
  // The quotient cancels the perspective division, which llvmpipe 22.3 gets wrong off the centre.
  return step(vec4(0.47), fract(vec4(4 * in.clip.xy / in.clip.z, 3 * in.linear)));
}
