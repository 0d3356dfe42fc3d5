// dialect: wgpu
// expect: accept
@group(0) @binding(0) var image: texture_storage_2d<r32uint, atomic>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  textureAtomicAdd(image, vec2(0), index);
}
