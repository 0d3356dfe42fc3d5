// dialect: wgpu
enable wgpu_binding_array;

struct List { count: atomic<u32>, items: array<f32> }
struct Choice { index: u32 }
@group(0) @binding(0) var layers: binding_array<texture_2d<f32>, 4>;
@group(0) @binding(1) var samplers: binding_array<sampler, 4>;
@group(0) @binding(2) var counts: binding_array<texture_storage_2d<r32uint, atomic>, 4>;
@group(0) @binding(3) var<storage, read_write> lists: binding_array<List, 4>;
@group(0) @binding(4) var<uniform> choices: binding_array<Choice, 4>;

@fragment
fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) vec4f {
  let same = choices[0].index;
  textureAtomicAdd(counts[i], vec2(0), choices[i].index);
  atomicAdd(&lists[i].count, arrayLength(&lists[i].items));
  return textureSample(layers[same], samplers[i], vec2(lists[same].items[i]))
    + textureSample(layers[i], samplers[1], vec2(0))
    + textureSample(layers[same], samplers[same], vec2(0));
}
