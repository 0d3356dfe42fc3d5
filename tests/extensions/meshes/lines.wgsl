// dialect: wgpu
// mesh: alone
// pixels:
//   ......2.
//   ......2.
//   11111121
//   ......2.
//   ......2.
//   ......2.
//   ......2.
//   ......2.
// Both lines run through the centres of pixels, from edge to edge. The later one lies on top.
enable wgpu_mesh_shader;
struct Vertex { @builtin(position) position: vec4f }
struct Primitive { @builtin(line_indices) ends: vec2u, @per_primitive @location(0) @interpolate(flat) number: u32 }
struct Mesh {
  @builtin(vertices) vertices: array<Vertex, 4>,
  @builtin(primitives) primitives: array<Primitive, 2>,
  @builtin(vertex_count) vertex_count: u32,
  @builtin(primitive_count) primitive_count: u32,
}
var<workgroup> out: Mesh;

// From pixels, with y down, to clip space.
fn at(x: f32, y: f32) -> vec4f { return vec4(x / 4 - 1, 1 - y / 4, 0.5, 1); }

@mesh(out) @workgroup_size(1)
fn mesh() {
  out.vertices = array(Vertex(at(0, 2.5)), Vertex(at(6.5, 0)), Vertex(at(6.5, 8)), Vertex(at(8, 2.5)));
  out.primitives = array(Primitive(vec2(0, 3), 1), Primitive(vec2(2, 1), 2));
  out.vertex_count = 4;
  out.primitive_count = 2;
}

@fragment
fn main(@per_primitive @location(0) @interpolate(flat) number: u32) -> @location(0) u32 {
  return number;
}
