// expect: run
// Route: slang slang-opt
// A byte address buffer is read and written in several widths.
[[vk::binding(0, 0)]] RWByteAddressBuffer bytes;

[shader("compute")]
[numthreads(1, 1, 1)]
void main() {
  bytes.Store4(128, uint4(bytes.Load2(8 * bytes.Load(4)), bytes.Load4(48).wz));
}
