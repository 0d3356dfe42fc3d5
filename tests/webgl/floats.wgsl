// targets: rgba32uint rgba32uint
// `frexp`, `ldexp` and packing, to the bit.

const numbers = array(0f, 1, -0.75, 3.1415927, 0x1p-126, -0x1.fffffep127, 0x1.000002p-100, 0x1p100);
const exponents = array(0, 1, -1, 23, -25, 127, 128, -126);

struct Targets { @location(0) exponents: vec4u, @location(1) packed: vec4u }

@vertex
fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i % 3 / 2) * 4 - 1, f32(i % 3 % 2) * 4 - 1, 0, 1);
}

@fragment
fn main(@builtin(position) at: vec4f) -> Targets {
  let x = numbers[u32(at.x)];
  let one = frexp(x);
  let two = frexp(vec2(at.y, x));
  // The exponent is kept to where the result is a normal number.
  let by = clamp(exponents[u32(at.y)], -125 - one.exp, 128 - one.exp);
  let scaled = ldexp(vec2(x, two.fract.x), vec2(by, two.exp.x));
  let small = vec4(at.xy, -at.yx) * 0.17 - 0.1;
  let word = u32(at.x) * 0x1f3d5b79 + u32(at.y) * 0x20000081;
  return Targets(
    vec4(bitcast<u32>(one.fract), u32(one.exp + 1000 * two.exp.x), bitcast<vec2u>(scaled)),
    vec4(
      pack4x8snorm(small),
      pack4x8unorm(small),
      pack4x8snorm(unpack4x8snorm(word)),
      pack4x8unorm(unpack4x8unorm(word).wzyx),
    ),
  );
}
