// dialect: wgpu
// vertices: 3
// pixels:
//   3f3f3f3f
//   3f3f3f3f
//   3f3f3f3f
//   3f3f3f3f
//   3f3f3f3f
//   3f3f3f3f
//   3f3f3f3f
//   3f3f3f3f
// Each 16-bit integer keeps its sign, or its lack of one.
// unsafe with naga: it passes 16-bit numbers between the stages, which lavapipe cannot
enable wgpu_int16;
struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) low: i16,
  @location(1) @interpolate(flat) high: vec2<u16>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
  return Varyings(vec4(f32(index & 1) * 4 - 1, f32(index & 2) * 2 - 1, 0, 1), i16(-3), vec2(u16(1), u16(0xf000)));
}

@fragment
fn main(in: Varyings) -> @location(0) u32 {
  return vec2(u32(-i32(in.low)), u32(in.high.y) >> 12)[u32(in.position.x) % 2];
}
