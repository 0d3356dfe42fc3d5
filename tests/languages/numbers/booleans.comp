// expect: run
// Route: glslang glslang-opt glslang-1.6
// Booleans in a buffer are words, and vectors, arrays and structs are compared whole.
#version 450
layout(local_size_x = 1) in;
struct Flags { bool on; bvec2 pair; };
layout(std430, binding = 0) buffer Words { bool first; bool second; Flags flags[2]; uint data[]; };

void main() {
  bvec3 v = bvec3(first, second, data[0] > 3u);
  data[10] = uint(any(v)) + 2u * uint(all(v)) + 4u * uint(first ^^ second) + 8u * uint(v.yz == bvec2(true));
  data[11] = uint(flags[0] == flags[1]) + 2u * uint(uint[2](data[0], 1u) != uint[2](10u, 1u));
  flags[1] = Flags(!second, not(v.xy));
  Flags chosen = second ? flags[1] : flags[0];
  data[12] = uint(chosen.on) + 2u * uint(mix(chosen.pair, v.yx, v.xy).x);
}
