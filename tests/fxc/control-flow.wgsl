// `continue` in a switch, a switch with only a default, and a derivative in a loop whose count varies.
diagnostic(off, derivative_uniformity);

@group(0) @binding(0) var<storage, read_write> hits: array<u32>;
@group(0) @binding(1) var colors: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  var color = vec4f();
  for (var i = 0; i < i32(uv.y); i++) {
    switch i {
      default {
        switch i {
          case 1 { discard; continue; }
          default { hits[i] = 1; }
        }
      }
    }
    color += textureSample(colors, smoothly, uv * f32(i));
  }
  return color;
}
