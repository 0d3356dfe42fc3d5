// dialect: wgpu
// results 0:0: f32
// world 0:1: 0
// The ray passes a box at 2, glass at 4 and 6, and solid triangles at 10 and 20.
enable wgpu_ray_query;
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var world: acceleration_structure;

var<private> count = 0u;
fn put(x: f32) { results[count] = x; count++; }

// Puts the number of candidates, none of which it takes, and the distance of the hit or -1.
fn trace(flags: u32, mask: u32, t_min: f32, t_max: f32) {
  var query: ray_query;
  rayQueryInitialize(&query, world, RayDesc(flags, mask, t_min, t_max, vec3(1, 2, 0), vec3(0, 0, 1)));
  var candidates = 0.0;
  while rayQueryProceed(&query) {
    candidates += 1;
  }
  let hit = rayQueryGetCommittedIntersection(&query);
  put(candidates);
  put(select(-1, round(hit.t), hit.kind != RAY_QUERY_INTERSECTION_NONE));
}

@compute @workgroup_size(1)
fn main() {
  trace(RAY_FLAG_NONE, 0xff, 0, 100);              // = f32 3 10
  trace(RAY_FLAG_NONE, 8, 0, 100);                 // = 0 20
  trace(RAY_FLAG_NONE, 0, 0, 100);                 // = 0 -1
  trace(RAY_FLAG_NONE, 11, 11, 100);               // = 0 20
  trace(RAY_FLAG_NONE, 0xff, 0, 5);                // = 2 -1
  trace(RAY_FLAG_FORCE_OPAQUE, 3, 0, 100);         // = 0 4
  trace(RAY_FLAG_FORCE_NO_OPAQUE, 9, 0, 100);      // = 2 -1
  trace(RAY_FLAG_CULL_OPAQUE, 11, 0, 100);         // = 2 -1
  trace(RAY_FLAG_CULL_NO_OPAQUE, 0xff, 0, 100);    // = 0 10
  trace(RAY_FLAG_CULL_BACK_FACING, 1, 0, 100);     // = 0 10
  trace(RAY_FLAG_CULL_FRONT_FACING, 11, 0, 100);   // = 0 -1
  trace(RAY_FLAG_SKIP_TRIANGLES, 0xff, 0, 100);    // = 1 -1
  trace(RAY_FLAG_SKIP_AABBS, 0xff, 0, 100);        // = 2 10
  trace(RAY_FLAG_TERMINATE_ON_FIRST_HIT | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER, 8, 0, 100); // = 0 20
}
