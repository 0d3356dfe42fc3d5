// dialect: wgpu
// expect: accept
@compute @workgroup_size(4)
fn main() {
  subgroupBarrier();
}
