// dialect: wgpu
// mesh: task
// workgroups: 4 1 1
// pixels:
//   7.......
//   ........
//   ........
//   ........
//   ........
//   ........
//   ........
//   ........
// A grid that is too long, or too large in all, starts no mesh. The last one's product wraps to 0.
enable wgpu_mesh_shader;
var<task_payload> column: u32;

const GRIDS = array(vec3u(1, 1, 1), vec3(1, 70000, 1), vec3(2049, 2048, 1), vec3(4096, 4096, 256));

@task @payload(column) @workgroup_size(1)
fn task(@builtin(workgroup_id) group: vec3u) -> @builtin(mesh_task_size) vec3u {
  column = group.x;
  return GRIDS[group.x];
}

struct Vertex { @builtin(position) position: vec4f }
struct Primitive { @builtin(triangle_indices) indices: vec3u, @per_primitive @location(0) @interpolate(flat) number: u32 }
struct Mesh {
  @builtin(vertices) vertices: array<Vertex, 3>,
  @builtin(primitives) primitives: array<Primitive, 1>,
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

@mesh(out) @payload(column) @workgroup_size(1)
fn mesh() {
  out.primitives[0] = Primitive(cover(column, 0, 0), 7);
  out.vertex_count = 3;
  out.primitive_count = 1;
}

@fragment
fn main(@per_primitive @location(0) @interpolate(flat) number: u32) -> @location(0) u32 {
  return number;
}
