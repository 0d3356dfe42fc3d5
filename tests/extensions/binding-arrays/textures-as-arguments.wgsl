// dialect: wgpu
// storage 0:0: f32 0 x4
// after 0:0: f32 22 41 24 43
// texture 1:0[0]: r32float 2 1 f32 1 2
// texture 1:0[1]: r32float 2 1 f32 3 4
// texture 1:1: r32float 2 1 f32 20 40
// sampler 1:2[0]: nearest clamp
// sampler 1:2[1]: nearest repeat
// One function takes elements that differ between invocations, and a texture that is in no array.
// At 1.25, the first sampler gives the second texel, and the second sampler the first.
enable wgpu_binding_array;
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(1) @binding(0) var textures: binding_array<texture_2d<f32>, 2>;
@group(1) @binding(1) var lone: texture_2d<f32>;
@group(1) @binding(2) var samplers: binding_array<sampler, 2>;

fn sample_past_edge(t: texture_2d<f32>, s: sampler) -> f32 {
  return textureSampleLevel(t, s, vec2(1.25, 0.5), 0).x;
}

fn pass_on(t: texture_2d<f32>, choice: u32) -> f32 {
  return sample_past_edge(t, samplers[choice]);
}

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  results[index] = pass_on(textures[index / 2], index % 2) + pass_on(lone, 1 - index % 2);
}
