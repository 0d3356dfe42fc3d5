// expect: run
// Route: slang slang-opt
// A switch in a loop breaks, continues and returns, with a struct passed by reference.
[[vk::binding(0, 0)]] RWStructuredBuffer<uint> data;

struct Machine { uint at; int total; bool done; };

int run(inout Machine m) {
  while (!m.done) {
    switch (data[m.at++] % 5) {
      case 0: m.total -= 7; continue;
      case 1: if (m.total < -5) return -1; m.total *= 2; break;
      case 2: do { m.total += 3; } while (m.total < 9); break;
      case 3: m.done = m.total > 10; break;
      default: if (m.at > 12) return 2;
    }
    m.total++;
  }
  return m.total % 4;
}

[shader("compute")]
[numthreads(1, 1, 1)]
void main() {
  for (uint n = 0; n < data[8]; n++) {
    Machine m = { n, int(n) - 3, false };
    data[40 + 2 * n] = uint(run(m));
    data[41 + 2 * n] = uint(m.total) * 100 + m.at;
  }
}
