// Edit this shader, and the output follows each key.
// Put the cursor on a statement to see what it becomes.

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<storage> lights: array<Light>;

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
  var color = scene.ambient;
  for (var i = 0u; i < scene.light_count; i++) {
    let to_light = lights[i].position - in.world;
    let facing = max(dot(normalize(in.normal), normalize(to_light)), 0);
    let falloff = saturate(1 - length(to_light) / lights[i].range);
    color += lights[i].color * facing * falloff;
  }
  return vec4(color, 1);
}

@vertex
fn place(
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
) -> Varyings {
  let clip = scene.view_projection * vec4(position, 1);
  return Varyings(clip, position, scene.normal_matrix * normal);
}

struct Light {
  position: vec3f,
  range: f32,
  color: vec3f,
}

struct Scene {
  view_projection: mat4x4f,
  normal_matrix: mat3x3f,
  ambient: vec3f,
  light_count: u32,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) world: vec3f,
  @location(1) normal: vec3f,
}
