// dialect: wgpu
// expect: accept
enable wgpu_binding_array;
@group(0) @binding(0) var textures: binding_array<texture_2d<f32>, 4>;
@group(1) @binding(0) var samplers: binding_array<sampler, 2>;
@group(2) @binding(0) var<uniform> choice: vec2u;

@fragment
fn main() -> @location(0) vec4f {
  return textureSample(textures[choice.x], samplers[choice.y], vec2(0.5));
}
