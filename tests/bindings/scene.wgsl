/// How many lights a scene may have.
const max_lights = 4;
const ambient = vec3(0.1, 0.1, 0.2);

/// The side of a tile.
override side = 8u;
@id(3) override gain: f32;
override area = side * side;

/// A point light.
struct Light {
  power: f32,
  /** Linear, and not
   * premultiplied. */
  color: vec3f,
  turn: mat3x3f, /// Applied last.
}

/// Both simulated and drawn.
struct Particle {
  @location(0) position: vec3f,
  @location(1) velocity: vec3f,
}

struct Particles { alive: atomic<u32>, all: array<Particle> }

@group(0) @binding(0) var<uniform> lights: array<Light, max_lights>;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var how: sampler;
/// What `step` moves.
@group(1) @binding(0) var<storage, read_write> particles: Particles;

@compute @workgroup_size(side, 2)
fn step(@builtin(local_invocation_index) at: u32) {
  particles.all[at].position += particles.all[at].velocity * gain / f32(area);
}

/// Places a corner.
@vertex
fn place(particle: Particle, @location(2) corner: vec2f) -> @builtin(position) vec4f {
  return vec4(lights[0].turn * particle.position, 1) + corner.xyxy;
}

@fragment
fn shade() -> @location(0) vec4f {
  return textureSample(image, how, vec2()) * vec4(lights[1].color + ambient, 1);
}
