// Four patterns that Qualcomm's Vulkan driver gets wrong: a matrix passed by value, `clamp` of a vector, one component
// of a uniform vector, and a comparison sample.

struct Scene { m: mat4x4f, tint: vec4f }
@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var shadow: texture_depth_2d;
@group(0) @binding(2) var compare: sampler_comparison;

fn apply(m: mat4x4f, v: vec4f) -> vec4f { return m * v; }

@fragment
fn main(@location(0) v: vec4f) -> @location(0) vec4f {
  let p = clamp(apply(scene.m, v), vec4(0), vec4(1));
  return p * scene.tint.y * textureSampleCompare(shadow, compare, p.xy, p.z);
}
