// expect: run
// Route: glslang glslang-opt glslang-1.6
// Atomics reach integers deep in structs and arrays, whose other parts stay plain.
#version 450
layout(local_size_x = 4) in;
struct Cell { int low[2]; uint bits; uint plain; };
struct Row { Cell cells[2]; };
layout(std430, binding = 0) buffer Words { Row rows[4]; uint data[32]; };
shared Row kept;

void main() {
  uint lane = gl_LocalInvocationIndex;
  if (lane == 0u) kept = rows[3];
  barrier();
  atomicMin(rows[1].cells[lane & 1u].low[lane >> 1], -int(lane) - 1);
  atomicXor(rows[0].cells[1].bits, 16u << lane);
  atomicMax(kept.cells[0].low[1], 40 - int(lane) * 30);
  atomicAnd(kept.cells[1].bits, ~(2u << lane));
  memoryBarrierBuffer();
  barrier();
  if (lane == 0u) {
    rows[2] = kept;
    Cell copy = rows[1].cells[1];
    data[0] = uint(copy.low[0] + copy.low[1]) + copy.plain;
  }
}
