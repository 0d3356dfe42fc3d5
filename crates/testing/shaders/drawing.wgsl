// Resources, padding, inputs and outputs.
struct Camera { view: mat4x4f, @size(32) eye: vec3f, tint: vec4f }
struct Varyings {
  @builtin(position) position: vec4f,
  @location(1) @interpolate(flat) layer: i32,
  @location(0) uv: vec2f,
}

const corners = array(vec2f(0, 0), vec2f(1, 0), vec2f(0, 1));

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage> offsets: array<vec2f>;
@group(1) @binding(0) var image: texture_2d_array<f32>;
@group(1) @binding(1) var bilinear: sampler;

fn shade(uv: vec2f, layer: i32) -> vec4f {
  return textureSample(image, bilinear, uv, layer) * camera.tint;
}

@vertex
fn place(@builtin(vertex_index) corner: u32, @builtin(instance_index) instance: u32) -> Varyings {
  let uv = corners[corner];
  return Varyings(camera.view * vec4f(uv + offsets[instance], 0, 1), -1, uv);
}

@fragment
fn paint(v: Varyings) -> @location(0) vec4f {
  return shade(v.uv, v.layer);
}
