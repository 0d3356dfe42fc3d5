// expect: run
// Route: slang slang-opt
// Bind: words floats
// A byte address buffer and a structured buffer are measured.
[[vk::binding(0, 0)]] RWByteAddressBuffer bytes;
[[vk::binding(1, 0)]] RWStructuredBuffer<float3> points;

[shader("compute")]
[numthreads(1, 1, 1)]
void main() {
  uint size, count, stride;
  bytes.GetDimensions(size);
  points.GetDimensions(count, stride);
  bytes.Store(128, bytes.Load(8 * bytes.Load(4)) + 100 * size + 100000 * count);
  points[count - 1] = points[1].zyx + float(stride);
}
