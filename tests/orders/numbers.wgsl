// dialect: wgpu
enable wgpu_int16, wgpu_f64, atomic_vec2u_min_max;

struct Given { short: vec3<i16>, long: vec3<u64>, scale: mat2x2<f64>, turn: mat2x2f, shifts: array<vec4<u16>, 2> }
struct Results { short: vec3<u16>, long: vec3<i64>, wide: vec3<f64>, bits: array<u64, 4> }
struct Atomics { ends: array<atomic<vec2u>, 2>, sum: atomic<i64>, weight: atomic<f32> }

@group(0) @binding(0) var<uniform> given: Given;
@group(0) @binding(1) var<storage, read_write> results: array<Results, 4>;
@group(0) @binding(2) var<storage, read_write> atomics: Atomics;
@group(0) @binding(3) var counts: texture_storage_2d<r32uint, atomic>;
var<workgroup> total: atomic<u64>;
var<workgroup> tile: array<vec3<u16>, 3>;

fn raise(end: ptr<storage, atomic<vec2u>, read_write>, to: vec2u) {
  atomicStoreMax(end, to);
}

@compute @workgroup_size(2)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let long = (~given.long / u64(id.x)) << vec3(id.x * 30);
  let short = (given.short % i16(id.x - 1) * given.short) >> vec3(u32(given.shifts[id.x & 1].w));
  let wide = given.scale * vec2<f64>(given.turn[1]) * 1e18lf;
  var bits = array(countLeadingZeros(long.x), firstLeadingBit(long.y), reverseBits(long.z), extractBits(long.x, id.x * 20, 30));
  bits[id.x] += u64(wide.x) + atomicLoad(&total) + u64(firstTrailingBit(short.x));
  results[id.x] = Results(vec3<u16>(short) + tile[id.x], -vec3<i64>(long), wide.xyx, bits);
  raise(&atomics.ends[id.x & 1], vec2(id.x, 900 - id.x));
  atomicSub(&atomics.sum, i64(short.y));
  atomicAdd(&atomics.weight, 0.5);
  textureAtomicAdd(counts, vec2(id.x * 2, 1), 3u);
}
