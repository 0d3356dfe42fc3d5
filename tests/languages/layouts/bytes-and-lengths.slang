// expect: run
// Route: slang slang-opt
// Bind: words floats
// A byte address buffer is read and written in several widths, and measured.
[[vk::binding(0, 0)]] RWByteAddressBuffer bytes;
[[vk::binding(1, 0)]] RWStructuredBuffer<float3> points;

[shader("compute")]
[numthreads(1, 1, 1)]
void main() {
  uint size, count, stride;
  bytes.GetDimensions(size);
  points.GetDimensions(count, stride);
  bytes.Store4(128, uint4(bytes.Load2(8 * bytes.Load(4)), size, count));
  points[count - 1] = points[1].zyx + float3(bytes.Load3(48));
}
