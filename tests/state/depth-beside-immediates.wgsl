// The viewport's depths must not take the place of the shader's own data, in either stage. Word N of
// the immediate data is N + 1, and that of the uniform at binding B is 100 * (B + 1) + N. The colour
// shows one word of each, and the depth rises from 1/16 on the left to 15/16 on the right.

struct Short { first: vec4f }
struct Long { first: vec4f, matrix: mat4x4f }

var<immediate> short: Short;
var<immediate> long: Long;
@group(0) @binding(0) var<uniform> of_vertex: vec4f;
@group(0) @binding(1) var<uniform> of_fragment: vec4f;

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat, either) words: vec2f,
}

struct Shaded {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
}

fn corner(i: u32) -> vec4f {
  return vec4(f32(i & 1u) * 4 - 1, f32(i >> 1u) * 4 - 1, 0.5, 1);
}

@vertex
fn vs(@builtin(vertex_index) i: u32) -> Varyings {
  return Varyings(corner(i), vec2(short.first.x, of_vertex.x));
}

// It reads byte 64, where the depths lie by default. The fragment shader does not use `long`.
@vertex
fn vs_long(@builtin(vertex_index) i: u32) -> Varyings {
  return Varyings(corner(i), vec2(long.matrix[3].x, of_vertex.x));
}

fn last_word() -> f32 {
  return short.first.w;
}

@fragment
fn fs(in: Varyings) -> Shaded {
  let color = vec4(in.words, last_word(), of_fragment.y);
  if in.position.y < 4 {
    return Shaded(color, in.position.x / 8);
  }
  return Shaded(color, in.position.x * short.first.y / 16);
}
