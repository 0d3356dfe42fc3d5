// The `textureSample` gets a warning.
diagnostic(warning, derivative_uniformity);

override gain = 0.1;
@group(0) @binding(0) var<uniform> camera: mat4x4f;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var linear: sampler;

struct Varyings { @builtin(position) position: vec4f, @location(0) uv: vec2f }

@vertex fn place(@location(0) p: vec4f) -> Varyings { return Varyings(camera * p, p.xy); }

@fragment fn shade(@location(0) uv: vec2f) -> @location(0) vec4f {
  if uv.x > 0 { return gain * textureSample(image, linear, uv); }
  return vec4f();
}
