// dialect: wgpu
// expect: accept
enable wgpu_per_vertex;

@fragment
fn main(@location(0) @interpolate(per_vertex) colors: array<vec4f, 3>, @location(1) @interpolate(flat) corner: u32) -> @location(0) vec4f {
  return colors[0] + colors[corner];
}
