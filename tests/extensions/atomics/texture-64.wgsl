// dialect: wgpu
// image 0:0: r64uint 2 2 u64 0xffffffffffffffff 1 0x100000000 0x123456789
// after 0:0: u64 7 0xe000000000000000 0x100000000 0x123456789
// results 0:1: u64
// The low halves of the keys are in the other order.
@group(0) @binding(0) var depths: texture_storage_2d<r64uint, atomic>;
@group(0) @binding(1) var<storage, read_write> results: array<u64>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) index: u32) {
  let key = (u64(index) << 61u) | u64(7 - index);
  textureAtomicMin(depths, vec2(0, 0), key);
  textureAtomicMax(depths, vec2(1, 0), key);
  textureAtomicMax(depths, vec2(0, 1), 0xfffffffflu);
  if index == 0 {
    results[0] = textureLoad(depths, vec2(1, 1)).x; // = u64 0x123456789
    results[1] = u64(textureDimensions(depths).y);  // = 2
  }
}
