// dialect: wgpu
// workgroups: 2 1 1
// storage 0:0: u64 0xffffffffffffffff 1 0x100000000
// after 0:0: u64 7 0xe000000000000000 0x100000000
// The results are unused, which is all that Metal can do. The low halves are in the other order.
@group(0) @binding(0) var<storage, read_write> extremes: array<atomic<u64>>;

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let key = (u64(id.x) << 61u) | u64(7 - id.x);
  atomicMin(&extremes[0], key);
  atomicMax(&extremes[1], key);
  atomicMax(&extremes[2], 0xfffffffflu);
}
