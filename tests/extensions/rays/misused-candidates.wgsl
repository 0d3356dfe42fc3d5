// dialect: wgpu
// results 0:0: f32
// world 0:1: 0
// A generated hit must lie between `t_min` and the nearest hit so far, and only a box can have one.
// Only a triangle can be confirmed.
enable wgpu_ray_query;
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var world: acceleration_structure;

var<private> count = 0u;
fn put(x: f32) { results[count] = x; count++; }

// Generates two hits in each candidate, and puts the kind of the final hit and its distance or -1.
fn generate(mask: u32, first: f32, second: f32) {
  var query: ray_query;
  rayQueryInitialize(&query, world, RayDesc(RAY_FLAG_NONE, mask, 1, 50, vec3(1, 2, 0), vec3(0, 0, 1)));
  while rayQueryProceed(&query) {
    rayQueryGenerateIntersection(&query, first);
    rayQueryGenerateIntersection(&query, second);
  }
  let hit = rayQueryGetCommittedIntersection(&query);
  put(f32(hit.kind));
  put(select(-1, hit.t, hit.kind != RAY_QUERY_INTERSECTION_NONE));
}

@compute @workgroup_size(1)
fn main() {
  generate(4, 0.5, 60);    // = f32 0 -1
  generate(4, 2.25, 2.75); // = 2 2.25
  generate(4, 2.75, 2.25); // = 2 2.25
  generate(4, 2.5, 0.5);   // = 2 2.5
  generate(2, 2.5, 2.5);   // = 0 -1

  var query: ray_query;
  rayQueryInitialize(&query, world, RayDesc(RAY_FLAG_NONE, 4, 1, 50, vec3(1, 2, 0), vec3(0, 0, 1)));
  while rayQueryProceed(&query) {
    rayQueryConfirmIntersection(&query);
  }
  put(f32(rayQueryGetCommittedIntersection(&query).kind)); // = 0
}
