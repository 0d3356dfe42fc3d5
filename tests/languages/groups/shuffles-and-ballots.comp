// expect: run
// Route: glslang glslang-opt
// Flags: --target-env vulkan1.1
// Subgroups exchange values and count ballots, also under a branch.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_quad : require
layout(local_size_x = 8) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };

void main() {
  uint lane = gl_SubgroupInvocationID, value = data[lane + 3u];
  uint up = subgroupShuffleUp(value, 1u), down = subgroupShuffleDown(value, 2u);
  data[24u + lane] = subgroupShuffle(value, 7u - lane) + 100u * subgroupShuffleXor(value, 5u)
    + 10000u * (lane > 0u ? up : 0u) + 1000000u * (lane < 6u ? down : 0u);
  data[32u + lane] = subgroupBroadcast(value, 2u) + 100u * subgroupQuadBroadcast(value, 1u)
    + 10000u * subgroupQuadSwapDiagonal(value) + 1000000u * subgroupQuadSwapVertical(value);
  uvec4 odd = subgroupBallot(value % 3u != 0u);
  data[40u + lane] = odd.x + 256u * subgroupBallotBitCount(odd) + 4096u * subgroupBallotExclusiveBitCount(odd)
    + 65536u * subgroupBallotFindMSB(odd) + 1048576u * uint(subgroupBallotBitExtract(odd, lane));
  data[48u + lane] = (gl_SubgroupLtMask.x & 255u) + 256u * (gl_SubgroupGeMask.x & 255u);
  if (value > 5u) data[56u + lane] = subgroupBroadcastFirst(value) + 100u * subgroupBallot(true).x;
}
