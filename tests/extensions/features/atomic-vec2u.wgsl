// dialect: wgpu
// expect: accept
enable atomic_vec2u_min_max;
@group(0) @binding(0) var<storage, read_write> data: atomic<vec2u>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  atomicStoreMax(&data, vec2(index));
}
