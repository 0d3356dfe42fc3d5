// expect: run
// Route: slang slang-opt
// A function does atomics on what its caller names, in a buffer and in shared memory.
[[vk::binding(0, 0)]] RWStructuredBuffer<uint> data;
groupshared uint totals[2];

uint take(RWStructuredBuffer<uint> buffer, uint at, uint amount) {
  uint before;
  InterlockedAdd(buffer[at], amount, before);
  return before;
}

void raise(uint at, uint value) { InterlockedMax(totals[at], value); }

[shader("compute")]
[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  if (lane < 2) totals[lane] = 0;
  GroupMemoryBarrierWithGroupSync();
  raise(lane & 1, take(data, 10 + lane, 100));
  take(data, 20, lane);
  uint old;
  InterlockedCompareExchange(data[24 + lane], 25, 99, old);
  GroupMemoryBarrierWithGroupSync();
  data[32 + lane] = totals[lane & 1] * 100 + old;
}
