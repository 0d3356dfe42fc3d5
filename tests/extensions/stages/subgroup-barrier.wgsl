// dialect: wgpu
// storage 0:0: u32 0 x4
// after 0:0: u32 13 12 11 10
// Four invocations are one subgroup on every device, and each reads what another wrote.
@group(0) @binding(0) var<storage, read_write> results: array<u32>;

var<workgroup> cells: array<u32, 4>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  cells[index] = 10 + index;
  subgroupBarrier();
  results[index] = cells[3 - index];
}
