// dialect: wgpu
// vertices: 3
// draws: 3
// pixels:
//   11223333
//   11223333
//   11223333
//   11223333
//   11223333
//   11223333
//   11223333
//   11223333
// Each draw starts two pixels further right than the one before.
enable draw_index;
struct Varyings { @builtin(position) position: vec4f, @location(0) @interpolate(flat) number: u32 }

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(draw_index) draw: u32) -> Varyings {
  return Varyings(vec4(f32(index & 1) * 4 - 1 + f32(draw) / 2, f32(index & 2) * 2 - 1, 0, 1), draw + 1);
}

@fragment
fn main(in: Varyings) -> @location(0) u32 {
  return in.number;
}
