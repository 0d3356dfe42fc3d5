// dialect: wgpu
// results 0:0: u32
// Four invocations are one subgroup on every device. With no argument, a ballot has the active ones.
@group(0) @binding(0) var<storage, read_write> results: array<u32>;

@compute @workgroup_size(4)
fn main(@builtin(subgroup_invocation_id) lane: u32) {
  let sum = subgroupAdd(lane + 1);
  let everyone = subgroupBallot();
  let neighbour = subgroupShuffleXor(10 * lane, 1u);
  if lane == 2 {
    results[0] = sum;        // = u32 10
    results[1] = everyone.x; // = 0xf
    results[2] = neighbour;  // = 30
  }
  if lane != 1 {
    let some = subgroupBallot();
    if lane == 0 {
      results[3] = some.x;   // = 0xd
    }
  }
}
