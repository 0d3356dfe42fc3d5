// dialect: wgpu
// mesh: task
// workgroups: 4 1 1
// pixels:
//   ........
//   ........
//   5.......
//   6.......
//   ab......
//   bc......
//   def.....
//   ef1.....
// Task workgroup n starts a grid of n by 2 meshes, and each mesh covers one pixel. Only the result of
// the first invocation counts. The payload is filled by both.
enable wgpu_mesh_shader;
struct Payload { row: u32, is_ready: bool, base: array<u32, 2> }
var<task_payload> payload: Payload;
var<workgroup> bases: array<u32, 4>;

@task @payload(payload) @workgroup_size(2)
fn task(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) -> @builtin(mesh_task_size) vec3u {
  if index == 1 {
    bases = array(0, 4, 8, 10);
    payload.row = 2 * group.x;
  }
  workgroupBarrier();
  if index == 1 {
    payload.is_ready = true;
    return vec3(8, 8, 1);
  }
  payload.base[1] = bases[group.x];
  return vec3(group.x, 2, 1);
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

@mesh(out) @payload(payload) @workgroup_size(1)
fn mesh(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) grid: vec3u) {
  let sum = payload.base[1] + grid.x + group.x + group.y;
  out.primitives[0] = Primitive(cover(group.x, payload.row + group.y, 0), (sum - 1) % 15 + 1);
  out.vertex_count = 3;
  out.primitive_count = u32(payload.is_ready);
}

@fragment
fn main(@per_primitive @location(0) @interpolate(flat) number: u32) -> @location(0) u32 {
  return number;
}
