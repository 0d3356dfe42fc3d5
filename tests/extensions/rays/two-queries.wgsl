// dialect: wgpu
// results 0:0: f32
// world 0:1: 0
// Two queries are under way at once, and each keeps its own state.
enable wgpu_ray_query;
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var world: acceleration_structure;

fn ray(mask: u32) -> RayDesc {
  return RayDesc(RAY_FLAG_NONE, mask, 0, 100, vec3(1, 2, 0), vec3(0, 0, 1));
}

@compute @workgroup_size(1)
fn main() {
  var near: ray_query;
  var far: ray_query;
  let alias_of_far = &far;
  rayQueryInitialize(&near, world, ray(1));
  rayQueryProceed(&near);
  results[0] = rayQueryGetCommittedIntersection(&far).t;  // = f32 0
  rayQueryInitialize(alias_of_far, world, ray(8));
  results[1] = rayQueryGetCommittedIntersection(&near).t; // = 10~1e-4
  rayQueryProceed(&far);
  results[2] = rayQueryGetCommittedIntersection(alias_of_far).t; // = 20~1e-4
}
