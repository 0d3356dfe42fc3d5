// dialect: wgpu
// expect: accept
enable wgpu_f64;
@group(0) @binding(0) var<storage, read_write> data: vec2<f64>;

@compute @workgroup_size(4)
fn main() {
  data.x = data.y * 0.1lf;
}
