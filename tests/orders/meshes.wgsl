// dialect: wgpu
enable f16, wgpu_mesh_shader, wgpu_ray_query;

struct Payload { corners: array<vec3f, 3>, is_seen: bool }
struct Vertex { @builtin(position) position: vec4f, @location(0) normal: vec3h }
struct Primitive {
  @builtin(triangle_indices) indices: vec3u,
  @builtin(cull_primitive) is_culled: bool,
  @per_primitive @location(1) color: vec3f,
}
struct Mesh {
  @builtin(vertices) vertices: array<Vertex, 6>,
  @builtin(primitives) primitives: array<Primitive, 2>,
  @builtin(vertex_count) vertex_count: u32,
  @builtin(primitive_count) primitive_count: u32,
}

override side = 4u;
var<task_payload> payload: Payload;
var<workgroup> out: Mesh;
@group(0) @binding(0) var scene: acceleration_structure;

fn distance_along(world: acceleration_structure, direction: vec3f) -> f32 {
  var query: ray_query;
  rayQueryInitialize(&query, world, RayDesc(RAY_FLAG_NONE, 0xff, 0, 100, vec3(0), direction));
  while rayQueryProceed(&query) && direction.x > 0 {
    if rayQueryGetCandidateIntersection(&query).kind == RAY_QUERY_INTERSECTION_AABB {
      rayQueryGenerateIntersection(&query, 1);
    } else {
      rayQueryConfirmIntersection(&query);
      rayQueryTerminate(&query);
    }
  }
  return rayQueryGetCommittedIntersection(&query).t;
}

@task @payload(payload) @workgroup_size(side)
fn choose(@builtin(local_invocation_index) index: u32) -> @builtin(mesh_task_size) vec3u {
  if index > 2 {
    return vec3(0);
  }
  payload.corners[index] = vec3(distance_along(scene, vec3f(f32(index), 0, 1)));
  payload.is_seen = true;
  return vec3(2, 1, 1);
}

@mesh(out) @payload(payload) @workgroup_size(side)
fn build(@builtin(local_invocation_id) id: vec3u) {
  out.vertices[id.x] = Vertex(vec4(payload.corners[id.x], 1), vec3(1));
  if id.x > 0 {
    return;
  }
  out.primitives[0] = Primitive(vec3(0, 1, 2), !payload.is_seen, vec3(1, 0, 0));
  out.vertex_count = 3;
  out.primitive_count = 1;
}

@fragment
fn paint(vertex: Vertex, @per_primitive @location(1) color: vec3f) -> @location(0) vec4f {
  if distance_along(scene, vec3f(vertex.normal)) > 1 {
    discard;
  }
  return vec4(color, 1);
}
