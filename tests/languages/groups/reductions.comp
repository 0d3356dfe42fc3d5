// expect: run
// Route: direct glslang glslang-opt
// Flags: --target-env vulkan1.1
// Subgroups reduce, scan and vote, with signed and unsigned numbers.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 8) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };

void main() {
  uint lane = gl_SubgroupInvocationID, value = data[lane + 3u];
  int negative = 5 - int(value);
  uint sums = subgroupAdd(value) + 100u * subgroupInclusiveAdd(value) + 10000u * subgroupExclusiveAdd(value);
  uint edges = uint(subgroupMin(negative) * 100 + subgroupMax(negative)) ^ subgroupMax(uint(negative)) << 12;
  uint bits = subgroupOr(value) + 16u * subgroupAnd(value | 2u) + 256u * subgroupXor(value);
  uint votes = uint(subgroupAll(value > 3u)) + 2u * uint(subgroupAny(value > 9u)) + 4u * uint(subgroupElect());
  data[24u + lane] = sums;
  data[32u + lane] = edges;
  data[40u + lane] = bits + 4096u * votes + 65536u * uint(subgroupAllEqual(value / 16u));
  data[48u + lane] = subgroupInclusiveMul(value & 3u | 1u) + uint(subgroupAdd(float(value) * 0.5));
}
