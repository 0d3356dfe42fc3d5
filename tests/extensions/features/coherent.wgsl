// dialect: wgpu
// expect: accept
@coherent @group(0) @binding(0) var<storage, read_write> data: u32;

@compute @workgroup_size(4)
fn main() {
  data = 1;
}
