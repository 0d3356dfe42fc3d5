// dialect: wgpu
// expect: accept
enable draw_index;

@vertex
fn main(@builtin(draw_index) draw: u32) -> @builtin(position) vec4f {
  return vec4(f32(draw));
}
