// dialect: wgpu
// storage 0:0: i32 2 3 1000000 -1
// after 0:0: i32 1 1 1 1
// texture 1:0[0]: r32uint 1 1 u32 11
// texture 1:0[1]: r32uint 1 1 u32 22
// texture 1:0[2]: r32uint 1 1 u32 666
// texture 1:0[3]: r32uint 1 1 u32 666
// The host binds four textures, and the shader declares two. It must see only those, or zero.
enable wgpu_binding_array;
@group(0) @binding(0) var<storage, read_write> choices: array<i32>;
@group(1) @binding(0) var textures: binding_array<texture_2d<u32>, 2>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  let texel = textureLoad(textures[choices[index]], vec2(0), 0).x;
  choices[index] = i32(texel == 0 || texel == 11 || texel == 22);
}
