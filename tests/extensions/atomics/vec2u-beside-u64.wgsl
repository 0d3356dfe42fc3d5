// dialect: wgpu
// storage 0:0: u64 0 0
// after 0:0: u64 0x300000004 0x300000004
// Both spellings of a 64-bit maximum work in one shader, and leave the same bytes.
enable atomic_vec2u_min_max;
struct Both { halves: atomic<vec2u>, whole: atomic<u64> }
@group(0) @binding(0) var<storage, read_write> both: Both;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  atomicStoreMax(&both.halves, vec2(7 - index, index));
  atomicMax(&both.whole, (u64(index) << 32u) | u64(7 - index));
}
