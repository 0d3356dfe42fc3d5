// dialect: wgpu
// expect: accept
@vertex
fn main(@builtin(view_index) view: u32) -> @builtin(position) vec4f {
  return vec4(f32(view));
}
