// dialect: wgpu
// results 0:0: f32
// uniform 0:1: u32 0 1 2 1000
// texture 1:0[0]: r32float 2 1 f32 1 2
// texture 1:0[1]: r32float 2 1 f32 3 4
// texture 1:0[2]: r32float 2 1 f32 5 6
// sampler 1:1[0]: nearest clamp
// sampler 1:1[1]: nearest repeat
// image 2:0[0]: r32float 1 1 f32 0
// image 2:0[1]: r32float 1 1 f32 0
// after 2:0[0]: f32 0
// after 2:0[1]: f32 8
// storage 3:0[0]: f32 10 20
// storage 3:0[1]: f32 30 40 50
// Every index is uniform, so no target needs an extension for it. At 1.25, the first sampler gives
// the second texel, and the second sampler the first.
enable wgpu_binding_array;
struct List { items: array<f32> }
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var<uniform> at: vec4u;
@group(1) @binding(0) var textures: binding_array<texture_2d<f32>, 3>;
@group(1) @binding(1) var samplers: binding_array<sampler, 2>;
@group(2) @binding(0) var images: binding_array<texture_storage_2d<r32float, write>, 2>;
@group(3) @binding(0) var<storage> lists: binding_array<List, 2>;

@compute @workgroup_size(1)
fn main() {
  const PAST_EDGE = vec2(1.25, 0.5);
  results[0] = textureSampleLevel(textures[at.z], samplers[at.x], PAST_EDGE, 0).x; // = f32 6
  results[1] = textureSampleLevel(textures[at.y], samplers[at.y], PAST_EDGE, 0).x; // = 3
  results[2] = textureSampleLevel(textures[0], samplers[1], PAST_EDGE, 0).x;       // = 1
  results[3] = textureLoad(textures[at.y], vec2(1, 0), 0).x;                       // = 4
  results[4] = lists[at.y].items[at.z];                                            // = 50
  results[5] = f32(arrayLength(&lists[at.x].items));                               // = 2
  // An index past the end gives one of the elements, or zero.
  results[6] = f32(textureLoad(textures[at.w], vec2(0), 0).x <= 5);                // = 1
  textureStore(images[at.y], vec2(0), vec4(8));
}
