// dialect: wgpu
// mesh: alone
// pixels:
//   1.......
//   .2......
//   ........
//   ........
//   ........
//   ........
//   ........
//   ........
// wgpu says only that a count must fit its array. Chiaro cuts it to that size.
enable wgpu_mesh_shader;
struct Vertex { @builtin(position) position: vec4f }
struct Primitive { @builtin(triangle_indices) indices: vec3u, @per_primitive @location(0) @interpolate(flat) number: u32 }
struct Mesh {
  @builtin(vertices) vertices: array<Vertex, 6>,
  @builtin(primitives) primitives: array<Primitive, 2>,
  @builtin(vertex_count) vertex_count: u32,
  @builtin(primitive_count) primitive_count: u32,
}
var<workgroup> out: Mesh;

// Makes a small triangle that covers the centre of one pixel, from the three vertices from `first` on.
fn cover(x: u32, y: u32, first: u32) -> vec3u {
  let corner = vec2(f32(x) / 4 - 1, 1 - f32(y) / 4);
  out.vertices[first].position = vec4(corner, 0.5, 1);
  out.vertices[first + 1].position = vec4(corner + vec2(0.3, 0), 0.5, 1);
  out.vertices[first + 2].position = vec4(corner - vec2(0, 0.3), 0.5, 1);
  return first + vec3u(0, 1, 2);
}

@mesh(out) @workgroup_size(2)
fn mesh(@builtin(local_invocation_index) index: u32) {
  out.primitives[index] = Primitive(cover(index, index, 3 * index), index + 1);
  if index == 0 {
    out.vertex_count = 100000;
    out.primitive_count = 0xffffffff;
  }
}

@fragment
fn main(@per_primitive @location(0) @interpolate(flat) number: u32) -> @location(0) u32 {
  return number;
}
