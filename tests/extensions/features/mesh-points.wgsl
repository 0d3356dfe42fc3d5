// dialect: wgpu
// expect: accept
enable wgpu_mesh_shader;
struct Vertex { @builtin(position) position: vec4f }
struct Primitive { @builtin(point_index) index: u32 }
struct Mesh {
  @builtin(vertices) vertices: array<Vertex, 3>,
  @builtin(primitives) primitives: array<Primitive, 1>,
  @builtin(vertex_count) vertex_count: u32,
  @builtin(primitive_count) primitive_count: u32,
}
var<workgroup> out: Mesh;

@mesh(out) @workgroup_size(1)
fn main() {
  out.vertex_count = 3;
  out.primitive_count = 1;
}
