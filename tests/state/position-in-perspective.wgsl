// Each invocation adds its position to the list of its pixel. Those of the shaders that run for each
// sample must be the one that `by_pixel` sees.

@group(0) @binding(0) var<storage, read_write> counts: array<atomic<u32>, 64>;
@group(0) @binding(1) var<storage, read_write> seen: array<array<vec4f, 4>, 64>;

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(perspective, sample) shade: f32,
}

@vertex
fn vs(@location(0) position: vec4f) -> Varyings {
  return Varyings(position, position.z);
}

fn record(position: vec4f) {
  let pixel = u32(position.y) * 8 + u32(position.x);
  seen[pixel][atomicAdd(&counts[pixel], 1)] = position;
}

@fragment
fn by_pixel(@builtin(position) position: vec4f) -> @location(0) vec4f {
  record(position);
  return vec4(1);
}

@fragment
fn by_index(@builtin(position) position: vec4f, @builtin(sample_index) i: u32) -> @location(0) vec4f {
  record(position);
  return vec4(f32(i) / 4);
}

@fragment
fn by_input(in: Varyings) -> @location(0) vec4f {
  record(in.position);
  return vec4(in.shade);
}
