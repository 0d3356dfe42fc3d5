// expect: run
// Route: direct glslang glslang-opt
// Override: 0=6 1=7
// A specialisation constant gives the length of a local and of a private array.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(constant_id = 0) const int TAPS = 2;
layout(constant_id = 1) const uint GAIN = 1u;
uint history[TAPS + 1];

void main() {
  uint weights[TAPS];
  for (int i = 0; i < TAPS; i++) weights[i] = data[i + 3] * GAIN;
  for (int i = 0; i < history.length(); i++) history[i] = weights[i % TAPS] + uint(i);
  for (int i = 0; i <= TAPS; i++) data[32 + i] = history[TAPS - i];
}
