/// A square that moves. One buffer of these is both simulated and drawn.
struct Particle {
  /// Its top left corner, in pixels.
  @location(0) position: vec2f,
  @location(1) color: vec3f,
  /// In pixels for each second.
  @location(2) velocity: vec2f,
}

/// The side of a particle, in pixels.
const side = 4u;
