// A vec3f takes 12 bytes in WGSL and 16 in Metal, so a plain
// translation would trample `mass`. The pass `packed-vec3` keeps
// every byte where WGSL puts it.

struct Body {
  position: vec3f,
  mass: f32,
  velocity: vec3f,
  age: u32,
}

@group(0) @binding(0) var<storage, read_write> bodies: array<Body, 64>;
@group(0) @binding(1) var<uniform> wind: vec3f;

const STEP = 1.0 / 60;

@compute @workgroup_size(64)
fn advance(@builtin(local_invocation_index) i: u32) {
  let pull = vec3(0, -9.8, 0) + wind / bodies[i].mass;
  bodies[i].velocity += pull * STEP;
  bodies[i].position += bodies[i].velocity * STEP;
  bodies[i].age++;
}
