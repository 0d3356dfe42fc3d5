// dialect: wgpu
// vertices: 6
// depth: less
// pixels:
//   22221122
//   22221122
//   22221122
//   22221122
//   22221122
//   22221122
//   22221122
//   22221122
// The depth that the shader writes decides. It pushes the right edge of the first triangle back.
struct Varyings { @builtin(position) position: vec4f, @location(0) @interpolate(flat) number: u32 }

// The first triangle covers the right half at a depth of 0.25, and the second all at 0.5.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
  let second = f32(index / 3);
  let corner = index % 3;
  return Varyings(vec4(f32(corner & 1) * 4 - second, f32(corner & 2) * 2 - 1, 0.25 + second / 4, 1), index / 3 + 1);
}

struct Fragment { @location(0) number: u32, @builtin(frag_depth) depth: f32 }

@fragment @early_depth_test(greater_equal)
fn main(in: Varyings) -> Fragment {
  return Fragment(in.number, in.position.z + select(0, 0.5, in.number == 1 && in.position.x > 6));
}
