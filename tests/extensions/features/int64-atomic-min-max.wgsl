// dialect: wgpu
// expect: accept
@group(0) @binding(0) var<storage, read_write> data: atomic<u64>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  atomicMax(&data, u64(index));
}
