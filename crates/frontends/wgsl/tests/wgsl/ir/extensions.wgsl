/*wgpu*/ diagnostic(off, subgroup_uniformity);
enable wgpu_int16, wgpu_binding_array, wgpu_ray_query, wgpu_ray_query_vertex_return;
enable wgpu_per_vertex, wgpu_debug_printf, atomic_vec2u_min_max;

struct Counts { wide: atomic<u64>, sum: atomic<f32>, pair: atomic<vec2u>, small: vec2<i16>, exact: array<f64> }

@group(0) @binding(0) @coherent @volatile var<storage, read_write> counts: binding_array<Counts>;
@group(0) @binding(1) var maps: binding_array<texture_2d<f32>, 4>;
@group(0) @binding(2) var nearest: texture_storage_2d<r64uint, atomic>;
@group(0) @binding(3) var scene: acceleration_structure<vertex_return>;

@fragment @early_depth_test(less_equal)
fn shade(
  @builtin(view_index) view: u32,
  @builtin(barycentric) weights: vec3f,
  @location(0) @interpolate(per_vertex) ids: array<u32, 3>,
) -> @location(0) vec4f {
  let own = &counts[ids[0]];
  atomicMax(&own.wide, 1lu << 40);
  atomicAdd(&own.sum, weights.x);
  atomicStoreMin(&own.pair, vec2(view, 1));
  own.small += vec2(i16(-1), 2);
  own.exact[u64(view)] = 0.1lf * f64(arrayLength(&own.exact));
  textureAtomicMin(nearest, vec2(0), 7);
  debugPrintf("view \"%u\": %5.2f\n", view, 1);
  return textureLoad(maps[view], vec2(0), 0) + textureLoad(maps[3], subgroupBallot().xy, 0);
}

fn trace(ray: RayDesc) -> vec3f {
  var query: ray_query<vertex_return>;
  rayQueryInitialize(&query, scene, ray);
  while rayQueryProceed(&query) {
    rayQueryConfirmIntersection(&query);
  }
  let hit = rayQueryGetCommittedIntersection(&query);
  return getCommittedHitVertexPositions(&query)[u32(hit.kind == RAY_QUERY_INTERSECTION_TRIANGLE)];
}
