// dialect: wgpu
// results 0:0: f32
// world 0:1: 0
// Two queries are under way at once, and each keeps its own state through a pointer.
enable wgpu_ray_query;
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var world: acceleration_structure;

var<private> count = 0u;
fn put(x: f32) { results[count] = x; count++; }

fn start(query: ptr<function, ray_query>, mask: u32) {
  rayQueryInitialize(query, world, RayDesc(RAY_FLAG_NONE, mask, 0, 100, vec3(1, 2, 0), vec3(0, 0, 1)));
}

fn finish(query: ptr<function, ray_query>) -> f32 {
  while rayQueryProceed(query) {}
  return rayQueryGetCommittedIntersection(query).t;
}

@compute @workgroup_size(1)
fn main() {
  var near: ray_query;
  var far: ray_query;
  start(&near, 1);
  put(finish(&far));  // = f32 0
  start(&far, 8);
  put(finish(&near)); // = 10~1e-4
  put(finish(&far));  // = 20~1e-4
}
