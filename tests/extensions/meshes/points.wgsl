// dialect: wgpu
// mesh: alone
// pixels:
//   ........
//   .3......
//   ........
//   ..2.....
//   ........
//   ...1....
//   ........
//   ........
// A point covers one pixel. The primitives name the vertices in the other order.
enable wgpu_mesh_shader;
struct Vertex { @builtin(position) position: vec4f }
struct Primitive { @builtin(point_index) vertex: u32, @per_primitive @location(0) @interpolate(flat) number: u32 }
struct Mesh {
  @builtin(vertices) vertices: array<Vertex, 3>,
  @builtin(primitives) primitives: array<Primitive, 3>,
  @builtin(vertex_count) vertex_count: u32,
  @builtin(primitive_count) primitive_count: u32,
}
var<workgroup> out: Mesh;

// From pixels, with y down, to clip space.
fn at(x: f32, y: f32) -> vec4f { return vec4(x / 4 - 1, 1 - y / 4, 0.5, 1); }

@mesh(out) @workgroup_size(3)
fn mesh(@builtin(local_invocation_index) index: u32) {
  out.vertices[index].position = at(f32(index) + 1.5, 2 * f32(index) + 1.5);
  out.primitives[index] = Primitive(2 - index, index + 1);
  if index == 0 {
    out.vertex_count = 3;
    out.primitive_count = 3;
  }
}

@fragment
fn main(@per_primitive @location(0) @interpolate(flat) number: u32) -> @location(0) u32 {
  return number;
}
