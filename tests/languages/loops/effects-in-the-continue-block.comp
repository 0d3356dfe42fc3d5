// expect: run
// Route: glslang glslang-opt
// The test and the step of a loop have branches and effects, and use values of the body.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };

uint calls = 0u;
bool note(uint value) { data[40u + calls++] = value; return (value & 1u) == 0u; }

void main() {
  uint extra = 0u, sum = 0u;
  for (uint i = 0u; i < data[9] && (i < 2u || note(i) || note(sum) || i < 7u);
       i += note(extra) ? 1u : 2u) {
    extra = data[i] * 3u + 1u;
    if (i == 1u) continue;
    extra += 1u;
    sum += extra;
  }
  data[32] = sum; data[33] = calls;
}
