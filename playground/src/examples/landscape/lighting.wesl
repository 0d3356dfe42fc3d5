struct Sun {
  direction: vec3f,
  color: vec3f,
}

@group(0) @binding(0) var<uniform> sun: Sun;

fn diffuse(light: Sun, normal: vec3f) -> vec3f {
  var facing = max(dot(normalize(normal), -light.direction), 0);
  @if(TOON) {
    facing = round(facing * constants::BANDS) / constants::BANDS;
  }
  return light.color * facing;
}
