// dialect: wgpu
// expect: accept
@group(0) @binding(0) var<storage, read_write> data: vec2<i64>;

@compute @workgroup_size(4)
fn main() {
  data.x = i64(u64(data.y) >> 1u);
}
