// dialect: wgpu
// storage 0:0: f32 0 x8
// after 0:0: f32 1~0.01 0~0.01 1~0.01 0.25~0.01 0.2~0.01 0.6~0.01 0.2~0.01 0.5~0.01
// texture 1:0[0]: rgba8unorm 2 1 u8 0 x4 255 x4
// texture 1:0[1]: rgba8unorm 2 1 u8 153 x4 51 x4
// sampler 1:1[0]: nearest clamp
// sampler 1:1[1]: nearest repeat
// sampler 1:1[2]: linear clamp
// sampler 1:1[3]: linear repeat
// At 1.375, a clamping sampler gives the second texel. A repeating one gives the first, or with a
// linear filter three parts of the first and one of the second.
enable wgpu_binding_array;
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(1) @binding(0) var textures: binding_array<texture_2d<f32>, 2>;
@group(1) @binding(1) var samplers: binding_array<sampler, 4>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) index: u32) {
  results[index] = textureSampleLevel(textures[index / 4], samplers[index % 4], vec2(1.375, 0.5), 0).x;
}
