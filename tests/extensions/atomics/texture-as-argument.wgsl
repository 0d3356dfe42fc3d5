// dialect: wgpu
// image 0:0: r32sint 1 1 i32 0
// after 0:0: i32 -4
// image 0:1: r32sint 1 1 i32 0
// after 0:1: i32 -7
@group(0) @binding(0) var first: texture_storage_2d<r32sint, atomic>;
@group(0) @binding(1) var second: texture_storage_2d<r32sint, atomic>;

fn lower(image: texture_storage_2d<r32sint, atomic>, value: i32) {
  textureAtomicMin(image, vec2(0), value);
}

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) index: u32) {
  lower(first, i32(index) - 4);
  lower(second, -i32(index));
}
