// dialect: wgpu
// results 0:0: f32
// world 0:1: 0
// The corners are in the space of the object, and are zeros unless there is a triangle to read.
enable wgpu_ray_query, wgpu_ray_query_vertex_return;
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var world: acceleration_structure<vertex_return>;

var<private> count = 0u;
fn put(corners: array<vec3f, 3>) {
  for (var at = 0; at < 9; at++) {
    results[count] = corners[at / 3][at % 3];
    count++;
  }
}

fn ray(mask: u32, x: f32, t_min: f32) -> RayDesc {
  return RayDesc(RAY_FLAG_NONE, mask, t_min, 100, vec3(x, 2, 0), vec3(0, 0, 1));
}

@compute @workgroup_size(1)
fn main() {
  var query: ray_query<vertex_return>;
  rayQueryInitialize(&query, world, ray(8, 22, 0));
  put(getCommittedHitVertexPositions(&query)); // = f32 0 x9
  rayQueryProceed(&query);
  put(getCommittedHitVertexPositions(&query)); // = 10 0 0 10 4 0 14 0 0
  put(getCandidateHitVertexPositions(&query)); // = 0 x9

  rayQueryInitialize(&query, world, ray(2, 1, 5));
  rayQueryProceed(&query);
  put(getCandidateHitVertexPositions(&query)); // = 0 0 6 0 4 6 4 0 6
  put(getCommittedHitVertexPositions(&query)); // = 0 x9

  rayQueryInitialize(&query, world, ray(4, 1, 0));
  rayQueryProceed(&query);
  put(getCandidateHitVertexPositions(&query)); // = 0 x9
  rayQueryGenerateIntersection(&query, 2.5);
  rayQueryProceed(&query);
  put(getCommittedHitVertexPositions(&query)); // = 0 x9
}
