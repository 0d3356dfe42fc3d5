// expect: run
// Route: glslang glslang-opt
// After a loop that is left at its back edge, a phi still has the value of the last round.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };

void main() {
  uint now = data[1], before;
  do { before = now; now = now * 3u + 1u; } while (now < data[60]);
  data[32] = before; data[33] = now;

  uint p = data[2], q = data[3], rounds = 0u;
  do { uint kept = p; p = q; q = kept; rounds++; } while (p + rounds < data[7]);
  data[34] = p; data[35] = q; data[36] = rounds;
}
