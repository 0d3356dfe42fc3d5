@group(1) @binding(0) var<uniform> fog_color: vec4f;

fn apply(color: vec4f, depth: f32) -> vec4f {
  return mix(color, fog_color, depth);
}
