// dialect: wgpu
// results 0:0: f32
// world 0:1: 0
// Every member of the intersection, for opaque triangles.
enable wgpu_ray_query;
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var world: acceleration_structure;

var<private> count = 0u;
fn put(x: f32) { results[count] = x; count++; }
fn put3(v: vec3f) { put(v.x); put(v.y); put(v.z); }

fn trace(mask: u32, origin: vec3f, direction: vec3f) -> RayIntersection {
  var query: ray_query;
  rayQueryInitialize(&query, world, RayDesc(RAY_FLAG_NONE, mask, 0, 100, origin, direction));
  while rayQueryProceed(&query) {}
  return rayQueryGetCommittedIntersection(&query);
}

@compute @workgroup_size(1)
fn main() {
  // Both solid instances lie on this ray, and the nearer is hit.
  let near = trace(9, vec3(1, 2, 0), vec3(0, 0, 1));
  put(f32(near.kind));                 // = f32 1
  put(near.t);                         // = 10~1e-4
  put(f32(near.instance_custom_data)); // = 100
  put(f32(near.instance_index));       // = 0
  put(f32(near.geometry_index));       // = 0
  put(f32(near.primitive_index));      // = 0
  put(f32(near.front_face));           // = 1

  // This one meets the doubled triangle that starts at x = 10, at its own (11, 2, 0).
  let far = trace(0xff, vec3(22, 4, 2), vec3(0, 0, 4));
  put(f32(far.kind == RAY_QUERY_INTERSECTION_TRIANGLE)); // = 1
  put(far.t);                          // = 4.5~1e-4
  put(f32(far.instance_custom_data));  // = 11259375
  put(f32(far.instance_index));        // = 3
  put(f32(far.sbt_record_offset));     // = 23
  put(f32(far.geometry_index));        // = 1
  put(f32(far.primitive_index));       // = 2
  put(far.barycentrics.x);             // = 0.5~1e-4
  put(far.barycentrics.y);             // = 0.25~1e-4
  put3(far.object_to_world * vec4(11, 2, 3, 1));  // = 22~1e-4 4~1e-4 26~1e-4
  put3(far.world_to_object * vec4(22, 4, 26, 1)); // = 11~1e-4 2~1e-4 3~1e-4

  // From behind, the farther instance comes first, and shows its back.
  let back = trace(9, vec3(1, 2, 50), vec3(0, 0, -1));
  put(back.t);                         // = 30~1e-4
  put(f32(back.front_face));           // = 0

  // A slanted ray, whose distance is in units of its direction.
  let slanted = trace(1, vec3(21, 1, 0), vec3(1, 0, 1));
  put(slanted.t);                      // = 10~1e-4
  put(f32(slanted.geometry_index));    // = 1
  put(f32(slanted.primitive_index));   // = 0

  let miss = trace(9, vec3(-1, 2, 0), vec3(0, 0, 1));
  put(f32(miss.kind == RAY_QUERY_INTERSECTION_NONE)); // = 1
}
