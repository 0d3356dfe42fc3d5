// dialect: wgpu
// expect: accept
@group(0) @binding(0) var<storage, read_write> data: atomic<f32>;

@compute @workgroup_size(4)
fn main() {
  atomicAdd(&data, 0.5);
}
