// dialect: wgpu
// storage 0:0: f32 0 x4
// after 0:0: f32 10~1e-4 15~1e-4 20~1e-4 25~1e-4
// world 0:1[0]: 0
// world 0:1[1]: 5
// Each invocation has its own query, and takes its world from a binding array.
enable wgpu_ray_query, wgpu_binding_array;
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var worlds: binding_array<acceleration_structure, 2>;

fn distance_in(world: acceleration_structure, mask: u32) -> f32 {
  var query: ray_query;
  rayQueryInitialize(&query, world, RayDesc(RAY_FLAG_NONE, mask, 0, 100, vec3(1, 2, 0), vec3(0, 0, 1)));
  rayQueryProceed(&query);
  return rayQueryGetCommittedIntersection(&query).t;
}

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) index: u32) {
  for (var choice = 0u; choice < 2; choice++) {
    results[2 * index + choice] = distance_in(worlds[choice], 1u << (3 * index));
  }
}
