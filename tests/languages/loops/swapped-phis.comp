// expect: run
// Route: glslang-opt
// The phis of a loop take their values all at once, so a rotation loses none.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };

void main() {
  uint a = data[1], b = data[2], c = data[3], x = data[7], y = data[9];
  for (uint i = 0u; i < data[5]; i++) {
    uint first = a; a = b; b = c; c = first;
    uint kept = x; x = y; y = kept;
    data[40u + i] = a * 100u + b * 10u + c + x * 1000u;
  }
  data[32] = a; data[33] = b; data[34] = c; data[35] = x; data[36] = y;
}
