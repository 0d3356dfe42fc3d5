// dialect: wgpu
// results 0:0: f32
// world 0:1: 0
// The shader decides about glass and boxes.
enable wgpu_ray_query;
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var world: acceleration_structure;

var<private> count = 0u;
fn put(x: f32) { results[count] = x; count++; }

fn ray(mask: u32) -> RayDesc {
  return RayDesc(RAY_FLAG_NONE, mask, 0, 100, vec3(1, 2, 0), vec3(0, 0, 1));
}

@compute @workgroup_size(1)
fn main() {
  var query: ray_query;
  var seen: RayIntersection;

  // Of the two panes, only the farther is confirmed.
  rayQueryInitialize(&query, world, ray(3));
  while rayQueryProceed(&query) {
    let candidate = rayQueryGetCandidateIntersection(&query);
    if candidate.primitive_index == 1 {
      seen = candidate;
      rayQueryConfirmIntersection(&query);
    }
  }
  put(f32(seen.kind));                 // = f32 1
  put(seen.t);                         // = 6~1e-4
  put(f32(seen.instance_custom_data)); // = 101
  put(f32(seen.instance_index));       // = 1
  put(seen.barycentrics.x);            // = 0.5~1e-4
  put(f32(seen.front_face));           // = 1
  var hit = rayQueryGetCommittedIntersection(&query);
  put(f32(hit.kind));                  // = 1
  put(hit.t);                          // = 6~1e-4

  // The same query starts again, and finds something in the box.
  rayQueryInitialize(&query, world, ray(5));
  while rayQueryProceed(&query) {
    seen = rayQueryGetCandidateIntersection(&query);
    rayQueryGenerateIntersection(&query, 2.5);
  }
  put(f32(seen.kind));                 // = 3
  put(f32(seen.kind == RAY_QUERY_INTERSECTION_AABB)); // = 1
  put(f32(seen.primitive_index));      // = 1
  put(f32(seen.sbt_record_offset));    // = 22
  hit = rayQueryGetCommittedIntersection(&query);
  put(f32(hit.kind));                  // = 2
  put(f32(hit.kind == RAY_QUERY_INTERSECTION_GENERATED)); // = 1
  put(hit.t);                          // = 2.5
  put(f32(hit.instance_custom_data));  // = 102

  // After `rayQueryTerminate`, the other pane is never offered, and the first stays the hit.
  rayQueryInitialize(&query, world, ray(2));
  put(f32(rayQueryProceed(&query)));   // = 1
  let first = rayQueryGetCandidateIntersection(&query).t;
  rayQueryConfirmIntersection(&query);
  rayQueryTerminate(&query);
  put(f32(rayQueryProceed(&query)));   // = 0
  put(f32(rayQueryGetCommittedIntersection(&query).t == first)); // = 1

  rayQueryInitialize(&query, world, ray(2));
  put(f32(rayQueryProceed(&query)));   // = 1
  rayQueryTerminate(&query);
  put(f32(rayQueryProceed(&query)));   // = 0
  put(f32(rayQueryGetCommittedIntersection(&query).kind)); // = 0
}
