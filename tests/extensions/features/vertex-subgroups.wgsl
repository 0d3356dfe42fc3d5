// dialect: wgpu
// expect: accept
@vertex
fn main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4(f32(subgroupMax(index)));
}
