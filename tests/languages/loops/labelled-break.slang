// expect: run
// Route: slang slang-opt slang-debug
// A labelled break leaves several loops at once.
[[vk::binding(0, 0)]] RWStructuredBuffer<uint> data;

uint count(uint limit) {
  uint sum = 0;
outer:
  for (uint i = 0; i < data[4]; i++) {
  middle:
    for (uint j = 0; j < data[4]; j++) {
      for (uint k = 0; k < data[3]; k++) {
        if (k > j) continue;
        sum += i + k + 1;
        if (sum > limit) break outer;
        if (sum % 5 == 0) break middle;
      }
      sum += 10;
    }
    sum += 20;
  }
  return sum;
}

[shader("compute")]
[numthreads(1, 1, 1)]
void main() {
  for (uint n = 0; n < data[12]; n++) data[40 + n] = count(n * 17);
}
