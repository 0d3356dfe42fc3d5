// dialect: wgpu
// results 0:0: f32
// world 0:1: 0
// A call at the wrong time is discarded, or gives zeros.
enable wgpu_ray_query;
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var world: acceleration_structure;

var<private> count = 0u;
fn put(x: f32) { results[count] = x; count++; }

// Puts 0 if the intersection is all zeros.
fn put_size(hit: RayIntersection) {
  let indices = hit.kind + hit.instance_custom_data + hit.instance_index + hit.sbt_record_offset + hit.primitive_index;
  put(f32(indices) + abs(hit.t) + hit.barycentrics.x + f32(hit.front_face) + hit.object_to_world[0].x + hit.world_to_object[0].x);
}

fn ray(mask: u32) -> RayDesc {
  return RayDesc(RAY_FLAG_NONE, mask, 1, 100, vec3(1, 2, 0), vec3(0, 0, 1));
}

@compute @workgroup_size(1)
fn main() {
  var query: ray_query;

  // It was never initialized.
  put(f32(rayQueryProceed(&query)));                  // = f32 0
  rayQueryConfirmIntersection(&query);
  rayQueryGenerateIntersection(&query, 2.5);
  rayQueryTerminate(&query);
  put_size(rayQueryGetCandidateIntersection(&query)); // = 0
  put_size(rayQueryGetCommittedIntersection(&query)); // = 0

  // It has not proceeded.
  rayQueryInitialize(&query, world, ray(2));
  put_size(rayQueryGetCandidateIntersection(&query)); // = 0
  put_size(rayQueryGetCommittedIntersection(&query)); // = 0

  // It is under way, and has a confirmed hit that is not yet to be read.
  put(f32(rayQueryProceed(&query)));                  // = 1
  rayQueryConfirmIntersection(&query);
  put_size(rayQueryGetCommittedIntersection(&query)); // = 0

  // It is over. Nothing can change the hit, and there is no candidate.
  rayQueryInitialize(&query, world, ray(7));
  while rayQueryProceed(&query) {}
  put_size(rayQueryGetCandidateIntersection(&query)); // = 0
  rayQueryConfirmIntersection(&query);
  rayQueryGenerateIntersection(&query, 2.5);
  rayQueryTerminate(&query);
  put(f32(rayQueryProceed(&query)));                  // = 0
  put(rayQueryGetCommittedIntersection(&query).t);    // = 10~1e-4

  // Starting again forgets that hit.
  rayQueryInitialize(&query, world, ray(1));
  put_size(rayQueryGetCommittedIntersection(&query)); // = 0

  // A query that is declared in a loop starts anew in each round.
  for (var turn = 0; turn < 2; turn++) {
    var fresh: ray_query;
    if turn == 0 {
      rayQueryInitialize(&fresh, world, ray(1));
    }
    rayQueryProceed(&fresh);
    put(f32(rayQueryGetCommittedIntersection(&fresh).kind)); // = 1 0
  }
}
