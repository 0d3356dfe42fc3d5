// dialect: wgpu
// vertices: 3
// world 0:0: 0
// pixels:
//   11114444
//   1114444.
//   114444..
//   14444...
//   4444....
//   444.....
//   44......
//   4.......
// Each pixel shows one more than the index of the instance that its ray hits. The near triangle
// covers x + y < 4, and the far one x + y < 8.
enable wgpu_ray_query;
@group(0) @binding(0) var world: acceleration_structure;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4(f32(index & 1) * 4 - 1, f32(index & 2) * 2 - 1, 0, 1);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) u32 {
  var query: ray_query;
  rayQueryInitialize(&query, world, RayDesc(RAY_FLAG_NONE, 9, 0, 100, vec3(position.xy - 0.25, 0), vec3(0, 0, 1)));
  rayQueryProceed(&query);
  let hit = rayQueryGetCommittedIntersection(&query);
  return select(0, hit.instance_index + 1, hit.kind == RAY_QUERY_INTERSECTION_TRIANGLE);
}
