// dialect: wgpu
// expect: accept
// Each function of a ray query, in one of several scenes.
enable wgpu_binding_array, wgpu_ray_query;
@group(0) @binding(0) var scenes: binding_array<acceleration_structure, 2>;
@group(0) @binding(1) var<storage, read_write> out: f32;

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) index: u32) {
  var query: ray_query;
  rayQueryInitialize(&query, scenes[index], RayDesc(RAY_FLAG_CULL_OPAQUE, 255, 0, 9, vec3(), vec3(out)));
  while rayQueryProceed(&query) {
    let candidate = rayQueryGetCandidateIntersection(&query);
    if candidate.kind == RAY_QUERY_INTERSECTION_AABB {
      rayQueryGenerateIntersection(&query, 2);
    } else if candidate.front_face {
      rayQueryConfirmIntersection(&query);
    } else {
      rayQueryTerminate(&query);
    }
  }
  out = rayQueryGetCommittedIntersection(&query).t;
}
