// dialect: wgpu
// expect: accept
enable wgpu_mesh_shader;
var<task_payload> count: u32;

@task @payload(count) @workgroup_size(1)
fn task() -> @builtin(mesh_task_size) vec3u {
  count = 3;
  return vec3(1);
}

struct Vertex { @builtin(position) position: vec4f }
struct Primitive { @builtin(triangle_indices) indices: vec3u }
struct Mesh {
  @builtin(vertices) vertices: array<Vertex, 3>,
  @builtin(primitives) primitives: array<Primitive, 1>,
  @builtin(vertex_count) vertex_count: u32,
  @builtin(primitive_count) primitive_count: u32,
}
var<workgroup> out: Mesh;

@mesh(out) @payload(count) @workgroup_size(1)
fn main() {
  out.vertex_count = count;
  out.primitive_count = 1;
}
