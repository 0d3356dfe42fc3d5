// expect: run
// Route: glslang glslang-opt
// An atomic reaches one component of a vector, which is also loaded and stored whole.
#version 450
layout(local_size_x = 4) in;
layout(std430, binding = 0) buffer Words { uvec4 counts[2]; ivec2 range; uvec3 triple; uint after; uint data[]; };
shared uvec2 pair;

void main() {
  uint lane = gl_LocalInvocationIndex;
  if (lane == 0u) pair = counts[0].zw;
  barrier();
  atomicAdd(counts[1][lane], 10u * lane + 1u);
  atomicMin(range.y, -5 * int(lane));
  atomicAdd(triple.z, lane);
  atomicOr(pair.y, 16u << lane);
  memoryBarrierBuffer();
  barrier();
  if (lane == 0u) {
    counts[0] = counts[1].wzyx + uvec4(pair, triple.zx);
    data[0] = uint(range.x + range.y) + after;
  }
}
