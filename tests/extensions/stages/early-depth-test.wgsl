// dialect: wgpu
// vertices: 6
// depth: less
// storage 0:0: u32 0 0
// after 0:0: u32 32 32
// pixels:
//   22221111
//   22221111
//   22221111
//   22221111
//   22221111
//   22221111
//   22221111
//   22221111
// The hidden half of the second triangle never runs. With a late test it would count 64.
@group(0) @binding(0) var<storage, read_write> runs: array<atomic<u32>, 2>;
struct Varyings { @builtin(position) position: vec4f, @location(0) @interpolate(flat) number: u32 }

// The first triangle covers the right half at a depth of 0.25, and the second all at 0.5.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
  let second = f32(index / 3);
  let corner = index % 3;
  return Varyings(vec4(f32(corner & 1) * 4 - second, f32(corner & 2) * 2 - 1, 0.25 + second / 4, 1), index / 3 + 1);
}

@fragment @early_depth_test(force)
fn main(in: Varyings) -> @location(0) u32 {
  atomicAdd(&runs[in.number - 1], 1);
  return in.number;
}
