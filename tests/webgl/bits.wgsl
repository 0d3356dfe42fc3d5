// targets: rgba32uint rgba32uint
// The bit functions, on each pair of eight edge values.

const edges = array(0, 1, -1, 5, 31, 0x12f45680, 0x7fffffff, -0x80000000);

struct Targets { @location(0) searches: vec4u, @location(1) fields: vec4u }

@vertex
fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i % 3 / 2) * 4 - 1, f32(i % 3 % 2) * 4 - 1, 0, 1);
}

fn bytes(e: vec4u) -> u32 {
  return pack4xU8(e);
}

@fragment
fn main(@builtin(position) at: vec4f) -> Targets {
  let a = edges[u32(at.x)];
  let b = edges[u32(at.y)];
  let u = u32(a);
  let v = u32(b);
  let signed = vec4(a, a ^ b, a << v, a >> v);
  let unsigned = vec4(u, u ^ v, u << v, u >> v);
  return Targets(
    vec4(
      bytes(vec4u(firstLeadingBit(signed))) + 3 * bytes(firstLeadingBit(unsigned)),
      bytes(vec4u(firstTrailingBit(signed))) + 3 * firstTrailingBit(u),
      bytes(countLeadingZeros(unsigned)) + 3 * bytes(vec4u(countTrailingZeros(signed))),
      bytes(countOneBits(unsigned)) + 3 * u32(countOneBits(a)),
    ),
    vec4(
      reverseBits(u ^ v) + 3 * u32(reverseBits(signed).z),
      u32(extractBits(-0x789abcde, u, v)) + 3 * extractBits(0xf89abcdeu, v, u),
      insertBits(0x12345678u, ~u, v, u),
      bytes(select(unsigned, ~unsigned, select(signed < vec4(b), vec4(true), unsigned == vec4(1)))),
    ),
  );
}
