// dialect: wgpu
// expect: accept
enable wgpu_ray_query, wgpu_ray_query_vertex_return;
@group(0) @binding(0) var<storage, read_write> data: f32;
@group(0) @binding(1) var world: acceleration_structure<vertex_return>;

@compute @workgroup_size(4)
fn main() {
  var query: ray_query<vertex_return>;
  rayQueryInitialize(&query, world, RayDesc(RAY_FLAG_NONE, 1, 0, 9, vec3(0), vec3(1)));
  rayQueryProceed(&query);
  data = getCommittedHitVertexPositions(&query)[0].x;
}
