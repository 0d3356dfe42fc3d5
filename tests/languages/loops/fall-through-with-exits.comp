// expect: run
// Route: glslang glslang-opt glslang-swapped
// A case that falls through may first break, continue or return, and the selector is signed.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };

uint walk(int first) {
  uint sum = 0u;
  for (int i = first; i < first + int(data[4]); i++) {
    switch (i) {
      case -3: sum += 1u; if (sum > 1u) break;
      case 5: sum = sum * 2u + 1u; if (first == -4) continue;
      default: sum += 10u;
      case -1: case 2: sum *= 3u; if (sum > 400u) return sum + 7u;
      case 0:
        switch (sum & 3u) {
          case 0u: sum += 5u;
          case 1u: sum += 6u; continue;
          case 2u: break;
        }
        sum += 2u;
        break;
      case 3: sum ^= 9u;
    }
    sum += 100u;
  }
  return sum;
}

void main() {
  for (uint n = 0u; n < data[14]; n++) data[40u + n] = walk(int(n) - 6);
}
