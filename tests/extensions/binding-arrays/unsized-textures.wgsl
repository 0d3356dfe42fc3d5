// dialect: wgpu
// storage 0:0: u32 2 0 1 3 4 1000000
// after 0:0: u32 33 11 22 1 1 1
// texture 1:0[0]: r32uint 1 1 u32 11
// texture 1:0[1]: r32uint 1 1 u32 22
// texture 1:0[2]: r32uint 1 1 u32 33
// texture 1:1: r32uint 1 1 u32 666
// The host says that there are three. An index past them gives one of the three, or zero.
enable wgpu_binding_array;
@group(0) @binding(0) var<storage, read_write> choices: array<u32>;
@group(1) @binding(0) var textures: binding_array<texture_2d<u32>>;

@compute @workgroup_size(6)
fn main(@builtin(local_invocation_index) index: u32) {
  let texel = textureLoad(textures[choices[index]], vec2(0), 0).x;
  choices[index] = select(u32(texel % 11 == 0 && texel <= 33), texel, index < 3);
}
