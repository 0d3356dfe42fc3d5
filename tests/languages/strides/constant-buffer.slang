// expect: run
// Route: slang slang-opt
// Bind: words floats uniform
// The arrays of Slang's constant buffer have a stride of 16.
[[vk::binding(0, 0)]] RWStructuredBuffer<uint> data;
[[vk::binding(1, 0)]] RWStructuredBuffer<float> floats;
[[vk::binding(2, 0)]] cbuffer Given { float singles[4]; float2 pairs[3]; float4 last; };

[shader("compute")]
[numthreads(1, 1, 1)]
void main() {
  for (uint i = 0; i < data[4]; i++) floats[i] = singles[i];
  float2 copy[3] = pairs;
  floats[8] = copy[data[2]].y + pairs[1].x;
  floats[9] = last.y;
}
