// expect: run
// Route: glslang
// Carries, borrows and wide products work on vectors, at the edges of their ranges.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };

void put(uint at, uvec2 a, uvec2 b) { data[at] = a.x; data[at + 1u] = a.y; data[at + 2u] = b.x; data[at + 3u] = b.y; }

void main() {
  uvec2 a = uvec2(0xffffffffu, 0x80000000u) + data[0], b = uvec2(0xffffffffu, 0x7fff1234u) + data[0], high, low;
  low = uaddCarry(a, b, high); put(32u, low, high);
  low = usubBorrow(b, a, high); put(36u, low, high);
  umulExtended(a, b, high, low); put(40u, low, high);
  ivec2 upper, lower;
  imulExtended(ivec2(a), ivec2(b), upper, lower); put(44u, uvec2(lower), uvec2(upper));
  imulExtended(ivec2(a), ivec2(a.yy), upper, lower); put(48u, uvec2(lower), uvec2(upper));
}
