// expect: run
// Route: glslang glslang-opt glslang-debug
// A value that is made deep in a loop is used after it, and each exit brings its own.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };

uint search(uint wanted) {
  uint found, at = 0u;
  while (true) {
    uint square = data[at] * data[at];
    if (square == wanted) { found = at + 100u; break; }
    if (square > wanted) {
      if ((square & 1u) == 0u) { found = square + 200u; break; }
      if (at > 4u) { found = square - wanted; break; }
    }
    at++;
  }
  return found + 1000u * at;
}

void main() {
  for (uint i = 0u; i < data[12]; i++) data[40u + i] = search(i * 3u + 1u);
}
