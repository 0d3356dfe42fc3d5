// expect: run
// Route: glslang
// Bind: words floats uniform
// Flags: -D -S comp -e main --hlsl-offsets
// HLSL packs a vector right after a scalar, where it does not cross 16 bytes.
[[vk::binding(0, 0)]] RWStructuredBuffer<uint> data;
[[vk::binding(1, 0)]] RWStructuredBuffer<float4> results;
[[vk::binding(2, 0)]] cbuffer Given { float scale; float3 direction; float bias; float2 shift; float last; };

[numthreads(1, 1, 1)]
void main() {
  results[0] = float4(direction * scale, direction[data[2]]);
  results[1] = float4(shift, bias, last);
}
