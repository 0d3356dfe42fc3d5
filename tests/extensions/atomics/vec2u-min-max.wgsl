// workgroups: 2 1 1
// storage 0:0: u32 9 pad 4 u32 0xffffffff 0xffffffff 1 0 0 1
// after 0:0: u32 9 pad 4 u32 7 0 0 0xe0000000 0 1
// This is standard WGSL with a draft extension. The vector is one u64, with `x` as its low half, so
// the components are not compared one by one.
enable atomic_vec2u_min_max;
struct Extremes { header: u32, low: atomic<vec2u>, high: array<atomic<vec2<u32>>> }
@group(0) @binding(0) var<storage, read_write> extremes: Extremes;

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let key = vec2(7 - id.x, id.x << 29);
  atomicStoreMin(&extremes.low, key);
  atomicStoreMax(&extremes.high[0], key);
  atomicStoreMax(&extremes.high[1], vec2(0xffffffff, 0));
}
