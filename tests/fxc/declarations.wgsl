// Names that only FXC reserves, the order of generated inputs, and `unorm` on a parameter.
enable primitive_index;

@group(0) @binding(0) var String: texture_storage_2d<rgba8unorm, write>;

fn tEchnique(D3DX: texture_storage_2d<rgba8unorm, write>) -> u32 {
  return textureDimensions(D3DX).x;
}

@fragment
fn main(
  @builtin(front_facing) is_front: bool,
  @builtin(sample_index) which: u32,
  @builtin(primitive_index) triangle: u32,
) -> @location(0) u32 {
  return tEchnique(String) + u32(is_front) + which + triangle;
}
