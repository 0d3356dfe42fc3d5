// dialect: wgpu
// image 0:0: r32uint 3 2 u32 1 0xffffffff 5 0xffff 0x100 0xf0
// after 0:0: u32 29 0x10000000 0x80000000 0xff00 0x1ff 0x0f
// image 0:1: r32sint 3 1 i32 10 0 -9
// after 0:1: i32 -18 -4 3
// Eight invocations meet in each texel. A signed texture compares with the sign.
@group(0) @binding(0) var plain: texture_storage_2d<r32uint, atomic>;
@group(0) @binding(1) var with_sign: texture_storage_2d<r32sint, atomic>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) index: u32) {
  textureAtomicAdd(plain, vec2(0, 0), index);
  textureAtomicMin(plain, vec2(1, 0), (index + 1) << 28);
  textureAtomicMax(plain, vec2(2u, 0u), (index + 1) << 28);
  textureAtomicAnd(plain, vec2(0, 1), ~(1u << index));
  textureAtomicOr(plain, vec2(1, 1), 1u << index);
  textureAtomicXor(plain, vec2(2, 1), 1u << index);
  textureAtomicAdd(with_sign, vec2(0, 0), -i32(index));
  textureAtomicMin(with_sign, vec2(1, 0), i32(index) - 4);
  textureAtomicMax(with_sign, vec2(2, 0), i32(index) - 4);
}
