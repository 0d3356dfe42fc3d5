// expect: run
// Route: glslang glslang-opt glslang-1.6
// Barriers stand in a function, in a loop that a value of shared memory ends.
#version 450
layout(local_size_x = 4, local_size_y = 2, local_size_z = 2) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
shared uint cells[16];
shared bool is_done;

void step_up(uint lane, uint width) {
  uint other = lane >= width ? cells[lane - width] : 0u;
  memoryBarrierShared();
  barrier();
  cells[lane] += other;
  if (lane == 0u) is_done = width * 2u >= data[16];
  groupMemoryBarrier();
  barrier();
}

void main() {
  uint lane = gl_LocalInvocationIndex, width = 1u;
  cells[lane] = data[lane] + gl_LocalInvocationID.y;
  barrier();
  while (true) {
    step_up(lane, width);
    if (is_done) break;
    width *= 2u;
  }
  data[32u + lane] = cells[lane];
  memoryBarrier();
  barrier();
  data[48u + lane] = data[47u - lane] + gl_NumWorkGroups.x;
}
