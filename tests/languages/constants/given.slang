// expect: run
// Route: slang slang-opt
// Override: 0=4 4=true
// Slang's specialisation constants take the values that are given.
[[vk::binding(0, 0)]] RWStructuredBuffer<uint> data;
[vk::constant_id(0)] const int ROUNDS = 2;
[vk::constant_id(4)] const bool DOUBLED = false;

[shader("compute")]
[numthreads(1, 1, 1)]
void main() {
  for (int i = 0; i < ROUNDS + 1; i++) data[32 + i] = DOUBLED ? 2 * data[i] + 100 : 7;
}
