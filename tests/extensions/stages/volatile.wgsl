// dialect: wgpu
// storage 0:0: u32 0 x8
// after 0:0: u32 10 11 12 13 13 12 11 10
// Each invocation reads what another wrote. One device cannot show that the decoration is kept,
// only that the buffer still works.
@volatile @group(0) @binding(0) var<storage, read_write> cells: array<u32>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  cells[index] = 10 + index;
  storageBarrier();
  cells[4 + index] = cells[3 - index];
}
