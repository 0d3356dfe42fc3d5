// dialect: wgpu
// results 0:0: f32
// world 0:1: 0
// storage 0:2: f32 inf NaN
// wgpu lets an invalid ray be mended or discarded. Chiaro discards it, so it meets nothing.
enable wgpu_ray_query;
@group(0) @binding(2) var<storage> not_finite: vec2f;
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var world: acceleration_structure;

var<private> count = 0u;
fn put(x: f32) { results[count] = x; count++; }

// Puts 1 if the ray has a candidate or a hit.
fn trace(flags: u32, t_min: f32, t_max: f32, origin: vec3f, direction: vec3f) {
  var query: ray_query;
  rayQueryInitialize(&query, world, RayDesc(flags, 0xff, t_min, t_max, origin, direction));
  let has_candidate = rayQueryProceed(&query);
  put(f32(has_candidate || rayQueryGetCommittedIntersection(&query).kind != 0));
}

@compute @workgroup_size(1)
fn main() {
  let origin = vec3f(1, 2, 0);
  let ahead = vec3f(0, 0, 1);
  let infinity = not_finite.x;
  let nan = not_finite.y;
  trace(0, 0, 100, origin, ahead);      // = f32 1
  // This one is valid: only `t_min` must be finite.
  trace(0, 0, infinity, origin, ahead); // = 1

  trace(0, -1, 100, origin, ahead);              // = 0
  trace(0, nan, 100, origin, ahead);             // = 0
  trace(0, infinity, infinity, origin, ahead);   // = 0
  trace(0, 15, 5, origin, ahead);                // = 0
  trace(0, 0, 100, vec3(1, 2, nan), ahead);      // = 0
  trace(0, 0, 100, vec3(1, 2, -infinity), ahead); // = 0
  trace(0, 0, 100, origin, vec3(0, 0, infinity)); // = 0
  trace(0, 0, 100, origin, vec3(nan, 0, 1));     // = 0
  // This one starts inside the box.
  trace(0, 0, 100, vec3(1, 2, 2.5), vec3(0));    // = 0
  trace(RAY_FLAG_SKIP_TRIANGLES | RAY_FLAG_SKIP_AABBS, 0, 100, origin, ahead);          // = 0
  trace(RAY_FLAG_SKIP_TRIANGLES | RAY_FLAG_CULL_BACK_FACING, 0, 100, origin, ahead);    // = 0
  trace(RAY_FLAG_CULL_BACK_FACING | RAY_FLAG_CULL_FRONT_FACING, 0, 100, origin, ahead); // = 0
  trace(RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_FORCE_NO_OPAQUE, 0, 100, origin, ahead);       // = 0
  trace(RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_CULL_NO_OPAQUE, 0, 100, origin, ahead);        // = 0
  trace(RAY_FLAG_FORCE_NO_OPAQUE | RAY_FLAG_CULL_OPAQUE, 0, 100, origin, ahead);        // = 0
}
