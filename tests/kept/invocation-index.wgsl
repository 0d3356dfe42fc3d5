// With the default size this index is in range, but its check must stay for a larger one.
// run main: u32 1 1 1 1 0 0 0 0
// run main size=2: u32 1 1 0 0 0 0 0 0
// run main size=8: u32 1 1 1 5 0 0 0 0
@group(0) @binding(0) var<storage, read_write> out: array<u32>;

override size = 4u;
struct Counts { own: array<atomic<u32>, 4>, beyond: array<atomic<u32>, 4> }
var<workgroup> counts: Counts;

@compute @workgroup_size(size)
fn main(@builtin(local_invocation_index) i: u32) {
  atomicAdd(&counts.own[i], 1);
  workgroupBarrier();
  if i == 0 {
    for (var at = 0; at < 4; at++) {
      out[at] = atomicLoad(&counts.own[at]);
      out[at + 4] = atomicLoad(&counts.beyond[at]);
    }
  }
}
