// dialect: wgpu
// storage 0:0: u32 2 1 0 1 2 0 0 2
// after 0:0: u32 3305 2203 1101 2203 3305 1101 1101 3305
// results 0:1: u32
// uniform 0:2: u32 1 0 0 0
// texture 1:0[0]: r32uint 1 1 u32 11
// texture 1:0[1]: r32uint 3 1 u32 22 23 24
// texture 1:0[2]: r32uint 5 1 u32 33 34 35 36 37
// The eight invocations are one subgroup, and choose different elements.
enable wgpu_binding_array;
@group(0) @binding(0) var<storage, read_write> choices: array<u32>;
@group(0) @binding(1) var<storage, read_write> results: array<u32>;
@group(0) @binding(2) var<uniform> same: vec4u;
@group(1) @binding(0) var textures: binding_array<texture_2d<u32>, 3>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) index: u32) {
  let choice = choices[index];
  choices[index] = 100 * textureLoad(textures[choice], vec2(0), 0).x + textureDimensions(textures[choice]).x;
  if index == 0 {
    results[0] = textureLoad(textures[2], vec2(4, 0), 0).x;           // = u32 37
    results[1] = textureLoad(textures[same.x], vec2(2, 0), 0).x;      // = 24
    results[2] = textureLoad(textures[i32(same.y)], vec2(0, 0), 0).x; // = 11
  }
}
