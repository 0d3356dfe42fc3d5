@group(0) @binding(0) var<uniform> camera: mat4x4f;
@group(0) @binding(1) var<uniform> lights: array<vec4f, constants::LIGHTS>;

@vertex fn place(@location(0) position: vec3f) -> @builtin(position) vec4f {
  return camera * vec4(position, 1);
}

@fragment fn shade(@builtin(position) position: vec4f) -> @location(0) vec4f {
  var color = vec4f();
  for (var i = 0; i < constants::LIGHTS; i++) { color += lights[i]; }
  @if(FOG) { color = package::fog::apply(color, position.z); }
  return color;
}
