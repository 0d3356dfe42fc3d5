// expect: run
// Route: glslang glslang-opt glslang-1.6
// Override: 3=5
// Specialisation constants give the size of the workgroup and of its shared array.
#version 450
layout(local_size_x = 2, local_size_x_id = 3) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
shared uint slots[gl_WorkGroupSize.x * 2u];

void main() {
  uint lane = gl_LocalInvocationID.x;
  slots[lane] = data[lane];
  slots[lane + gl_WorkGroupSize.x] = 100u * lane;
  barrier();
  data[32u + lane] = slots[uint(slots.length()) - 1u - lane] + slots[lane] + 1000u * gl_WorkGroupSize.x;
}
