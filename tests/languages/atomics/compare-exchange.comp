// expect: run
// Route: glslang glslang-opt
// A compare-exchange gives the old value, and stores exactly when that equals the comparator.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
shared int slot;

void main() {
  data[32] = atomicCompSwap(data[5], 5u, 50u);
  data[33] = atomicCompSwap(data[6], 60u, 6000u);
  data[34] = atomicExchange(data[7], 70u);
  slot = -3;
  data[35] = uint(atomicCompSwap(slot, -3, -4));
  data[36] = uint(atomicCompSwap(slot, -3, -5));
  data[37] = uint(slot);
  uint seen = 0u, expected, rounds = 0u;
  do {
    expected = seen;
    seen = atomicCompSwap(data[9], expected, expected * 3u);
    rounds++;
  } while (seen != expected);
  data[38] = rounds;
}
