// dialect: wgpu
// workgroups: 2 1 1
// storage 0:0: u64 0 0 i64 0
// after 0:0: u64 0x1fffffffe0 0xffff00000000 i64 -0xf00000000
// Sixteen invocations meet in workgroup memory, which starts as zeros, and two workgroups in a buffer.
struct Totals { sum: atomic<u64>, seen: atomic<u64>, lowest: atomic<i64> }
@group(0) @binding(0) var<storage, read_write> totals: Totals;

var<workgroup> partial: Totals;

@compute @workgroup_size(16)
fn main(@builtin(local_invocation_index) index: u32) {
  atomicAdd(&partial.sum, 0xfffffffflu);
  atomicOr(&partial.seen, 1lu << (32 + index));
  atomicMin(&partial.lowest, -(i64(index) << 32u));
  workgroupBarrier();
  if index == 0 {
    atomicAdd(&totals.sum, atomicLoad(&partial.sum));
    atomicOr(&totals.seen, atomicLoad(&partial.seen));
    atomicMin(&totals.lowest, atomicLoad(&partial.lowest));
  }
}
