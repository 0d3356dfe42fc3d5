// expect: run
// Route: glslang glslang-opt
// Arithmetic on constants wraps, and an undefined result that is never used is no error.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };

void main() {
  int most = 2147483647, least = -2147483647 - 1;
  uint all = 0xffffffffu, zero = 0u, wide = 40u;
  float large = 3e38;
  data[32] = uint(most + 1); data[33] = all * all; data[34] = uint(-least); data[35] = uint(most << 4);
  data[36] = uint(abs(least)); data[37] = zero - 1u;
  if (data[1] == 0u) {
    data[38] = data[2] / zero + data[2] % zero + (data[2] << wide);
    data[39] = uint(large * large) + uint(clamp(float(data[2]), 2.0, 1.0) + smoothstep(1.0, 1.0, large));
    data[40] = bitfieldExtract(data[2], 30, int(wide));
  }
}
