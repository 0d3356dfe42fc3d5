const FOG_COLOR = vec3f(0.6, 0.7, 0.8);

fn add_fog(color: vec3f, depth: f32) -> vec3f {
  return mix(FOG_COLOR, color, exp(-0.02 * depth));
}
