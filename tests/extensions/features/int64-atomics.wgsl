// dialect: wgpu
// expect: accept
@group(0) @binding(0) var<storage, read_write> data: atomic<i64>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  atomicAdd(&data, i64(index));
}
