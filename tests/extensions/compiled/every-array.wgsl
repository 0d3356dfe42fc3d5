// dialect: wgpu
// expect: accept
// A binding array of each kind of resource, and elements that are named and passed on.
enable wgpu_binding_array;
struct Light { turn: mat2x2f, color: vec3f }
struct List { count: u32, items: array<vec3f> }
@group(0) @binding(0) var<uniform> lights: binding_array<Light, 3>;
@group(0) @binding(1) var<storage, read_write> lists: binding_array<List>;
@group(0) @binding(2) var images: binding_array<texture_storage_2d<r32float, read_write>, 2>;
@group(1) @binding(0) var shadows: binding_array<texture_depth_2d>;
@group(1) @binding(1) var samplers: binding_array<sampler_comparison, 2>;
@group(1) @binding(2) var plain: texture_2d<f32>;

fn size(shadow: texture_depth_2d) -> vec2u {
  return textureDimensions(shadow) + textureDimensions(plain);
}

fn fill(list: i32) {
  for (var at = 0u; at < arrayLength(&lists[list].items); at++) {
    lists[list].items[at] = lights[list].color * lights[1].turn[1].x;
  }
}

@fragment
fn main(@location(0) @interpolate(flat) which: i32) -> @location(0) f32 {
  let shadow = shadows[which + 1];
  fill(which);
  textureStore(images[which], size(shadow), vec4f(f32(arrayLength(&lists[0].items))));
  return textureSampleCompare(shadow, samplers[which], vec2(), 0.5);
}
