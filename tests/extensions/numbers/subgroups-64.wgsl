// dialect: wgpu
// results 0:0: i64
// Four invocations are one subgroup on every device. The sum carries into the high half.
@group(0) @binding(0) var<storage, read_write> results: array<i64>;

@compute @workgroup_size(4)
fn main(@builtin(subgroup_invocation_id) lane: u32) {
  let own = (i64(lane) - 1) << 32u;
  let sum = subgroupAdd(0xfffffffflu + u64(lane));
  let least = subgroupMin(own);
  let neighbour = subgroupShuffleXor(vec2(own, 7), 1u);
  if lane == 2 {
    results[0] = i64(sum);    // = i64 0x400000002
    results[1] = least;       // = -0x100000000
    results[2] = neighbour.x; // = 0x200000000
  }
}
