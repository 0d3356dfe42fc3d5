// dialect: wgpu
// vertices: 3
// pixels:
//   66666666
//   66666666
//   66666666
//   66666666
//   66666666
//   66666666
//   66666666
//   66666666
// Which vertices share a subgroup is left open, but all of them hold the same number.
struct Varyings { @builtin(position) position: vec4f, @location(0) @interpolate(flat) number: u32 }

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Varyings {
  return Varyings(vec4(f32(index & 1) * 4 - 1, f32(index & 2) * 2 - 1, 0, 1), subgroupMax(instance + 5) + u32(subgroupAny(index < 3)));
}

@fragment
fn main(in: Varyings) -> @location(0) u32 {
  return in.number;
}
