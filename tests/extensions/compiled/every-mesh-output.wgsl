// dialect: wgpu
// expect: accept
// A payload that is no struct and that both stages read through one function, and each output of a mesh.
enable wgpu_mesh_shader, clip_distances, primitive_index;
struct Vertex {
  @builtin(position) position: vec4f,
  @location(0) color: vec3f,
  @builtin(clip_distances) planes: array<f32, 5>,
}
struct Line {
  @builtin(line_indices) ends: vec2u,
  @builtin(primitive_index) number: u32,
  @builtin(cull_primitive) is_culled: bool,
  @per_primitive @location(1) color: vec2f,
}
struct Lines {
  @builtin(vertices) points: array<Vertex, 8>,
  @builtin(primitives) lines: array<Line, 3>,
  @builtin(vertex_count) point_count: u32,
  @builtin(primitive_count) line_count: u32,
}
var<workgroup> made: Lines;
var<task_payload> corners: array<vec3f, 2>;

fn corner(index: u32) -> vec3f { return corners[index]; }

@task @payload(corners) @workgroup_size(2)
fn spread(@builtin(local_invocation_index) index: u32) -> @builtin(mesh_task_size) vec3u {
  corners[index] = corner(index) + 1;
  return vec3(2, 1, 1);
}

@mesh(made) @payload(corners) @workgroup_size(8)
fn connect(@builtin(local_invocation_index) index: u32, @builtin(num_workgroups) grid: vec3u) {
  made.points[index].position = vec4(corner(index) + corners[1], 1);
  let copy = corners;
  made.points[index].color = copy[index];
  made.point_count = grid.x;
  made.line_count = 1;
}

@fragment
fn main(@per_primitive @location(1) color: vec2f, @builtin(primitive_index) number: u32) -> @location(0) vec2f {
  return color * f32(number);
}
