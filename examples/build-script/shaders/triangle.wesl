import package::colors::tint;

const CORNERS = array(vec2(0.0, 0.5), vec2(-0.5, -0.5), vec2(0.5, -0.5));

@vertex
fn place(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return vec4(CORNERS[corner], 0, 1);
}

@fragment
fn paint() -> @location(0) vec4f {
  return tint(vec3(1, 0.5, 0));
}
