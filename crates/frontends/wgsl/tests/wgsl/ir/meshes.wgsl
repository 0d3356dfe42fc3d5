/*wgpu*/ enable wgpu_mesh_shader;

struct Corner { @builtin(position) place: vec4f }
struct Line { @builtin(line_indices) ends: vec2u, @location(0) @per_primitive id: u32 }
struct Lines {
  @builtin(vertex_count) corner_count: u32,
  @builtin(primitive_count) line_count: u32,
  @builtin(vertices) corners: array<Corner, 4>,
  @builtin(primitives) lines: array<Line, 2>,
}

var<task_payload> count: u32;
var<workgroup> out: Lines;

@task @payload(count) @workgroup_size(1)
fn choose() -> @builtin(mesh_task_size) vec3u {
  count = 2;
  return vec3(1);
}

@mesh(out) @payload(count) @workgroup_size(2)
fn draw() {
  out.line_count = count;
  subgroupBarrier();
}

@fragment
fn paint(@location(0) @per_primitive id: u32) {}
