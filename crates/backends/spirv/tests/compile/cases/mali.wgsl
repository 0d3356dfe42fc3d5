// Two patterns that Arm's Vulkan driver gets wrong: the normalized 4x8 functions, and a texture as a parameter.

@group(0) @binding(0) var<storage, read_write> packed: u32;
@group(0) @binding(1) var image: texture_2d<f32>;

fn texel(t: texture_2d<f32>) -> vec4f { return textureLoad(t, vec2(0, 0), 0); }

@compute @workgroup_size(1)
fn main() { packed = pack4x8unorm(texel(image) + unpack4x8snorm(packed)); }
