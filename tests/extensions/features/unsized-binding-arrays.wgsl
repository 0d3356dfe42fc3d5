// dialect: wgpu
// expect: accept
enable wgpu_binding_array;
@group(0) @binding(0) var textures: binding_array<texture_2d<f32>>;

@fragment
fn main(@location(0) @interpolate(flat) choice: u32) -> @location(0) vec4f {
  return textureLoad(textures[choice], vec2(0), 0);
}
