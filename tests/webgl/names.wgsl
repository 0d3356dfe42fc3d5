// tolerance: 0.012
// All that the host finds by name: blocks and samplers of both stages, immediates, the first
// instance and a count of levels.

@group(0) @binding(0) var<uniform> both: vec4f;
@group(0) @binding(1) var<uniform> own: vec4f;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var numbers: texture_2d_array<u32>;
@group(1) @binding(2) var row: texture_1d<f32>;
@group(1) @binding(3) var linear: sampler;
var<immediate> shift: vec4f;

struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(5) color: vec4f,
  @location(2) @interpolate(flat, either) instance: u32,
}

@vertex
fn vertex(
  @location(0) position: vec4f,
  @location(1) color: vec4f,
  @builtin(instance_index) instance: u32,
) -> Varyings {
  let texel = textureSampleLevel(image, linear, color.xy, 0);
  return Varyings(position, color * both + texel, instance);
}

@fragment
fn main(in: Varyings) -> @location(0) vec4f {
  let at = vec2u(in.position.xy) / 2;
  let loaded = vec4f(textureLoad(numbers, at / 2, at.x % 2, 1)) + textureLoad(row, at.x, 0);
  let counts = vec4(textureNumLevels(image), textureDimensions(numbers, 1), in.instance);
  return in.color + textureSample(image, linear, in.position.xy / 8) + loaded + vec4f(counts) * 3
    + both * 2 + own + shift * 4;
}
