// expect: run
// Route: glslang glslang-opt
// Once inlined, a return leaves three loops and a switch, and skips what follows each.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };

uint find(uint wanted, inout uint steps) {
  for (uint i = 0u; i < data[3]; i++) {
    for (uint j = 0u; j < data[3]; j++) {
      uint k = 0u;
      do {
        switch ((i + j + k) % 3u) {
          case 0u: if (i * 9u + j * 3u + k == wanted) return 1u; break;
          case 1u: if (i * 9u + j * 3u + k > wanted) return 2u; continue;
          default: steps += 100u;
        }
        steps += 1u;
      } while (++k < data[3]);
      steps += 1000u;
    }
    steps += 100000u;
  }
  return 3u;
}

void main() {
  for (uint n = 0u; n < data[10]; n++) {
    uint steps = 0u;
    data[32u + 2u * n] = find(n * 4u, steps);
    data[33u + 2u * n] = steps;
  }
}
