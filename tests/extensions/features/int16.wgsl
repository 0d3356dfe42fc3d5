// dialect: wgpu
// expect: accept
enable wgpu_int16;
@group(0) @binding(0) var<storage, read_write> data: vec2<i16>;

@compute @workgroup_size(4)
fn main() {
  data.x = i16(u16(data.y) >> 1u);
}
