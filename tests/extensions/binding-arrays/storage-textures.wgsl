// dialect: wgpu
// image 0:0[0]: r32uint 2 1 u32 10 20
// image 0:0[1]: r32uint 2 1 u32 30 40
// after 0:0[0]: u32 100 202
// after 0:0[1]: u32 301 403
// image 0:1[0]: r32uint 1 1 u32 0
// image 0:1[1]: r32uint 1 1 u32 0
// after 0:1[0]: u32 0x3
// after 0:1[1]: u32 0xc
enable wgpu_binding_array;
@group(0) @binding(0) var images: binding_array<texture_storage_2d<r32uint, read_write>, 2>;
@group(0) @binding(1) var masks: binding_array<texture_storage_2d<r32uint, atomic>, 2>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  let at = vec2(index / 2, 0);
  textureStore(images[index % 2], at, 10 * textureLoad(images[index % 2], at) + index);
  textureAtomicOr(masks[index / 2], vec2(0), 1u << index);
}
