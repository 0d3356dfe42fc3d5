import package::particle::{Particle, side};

struct World {
  /// The length of one step.
  seconds: f32,
  particles: array<Particle>,
}

struct View {
  brightness: f32,
  /// From pixels to clip space.
  transform: mat3x3f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var<storage, read_write> world: World;

/// How many particles one workgroup moves.
override batch = 64u;

@compute @workgroup_size(batch)
fn step(@builtin(global_invocation_id) id: vec3u) {
  if id.x < arrayLength(&world.particles) {
    world.particles[id.x].position += world.particles[id.x].velocity * world.seconds;
  }
}

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) color: vec3f,
}

@vertex
fn place(particle: Particle, @builtin(vertex_index) index: u32) -> Corner {
  let pixel = particle.position + vec2f(vec2(index % 2, index / 2) * side);
  return Corner(vec4((view.transform * vec3(pixel, 1)).xy, 0, 1), particle.color);
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4f {
  return vec4(corner.color * view.brightness, 1);
}
