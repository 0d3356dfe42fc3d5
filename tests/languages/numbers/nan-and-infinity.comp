// expect: run
// Route: glslang glslang-opt
// Infinities and NaNs are constants, are computed, and are told apart.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };

const float INFINITY = 1.0 / 0.0;

void main() {
  float infinite = uintBitsToFloat(0x7f800000u + data[0]), nan = uintBitsToFloat(0x7f800000u + data[1]);
  vec4 all = vec4(infinite, -infinite, nan, float(data[3]));
  data[32] = uint(dot(vec4(isinf(all)), vec4(1, 2, 4, 8)));
  data[33] = uint(dot(vec4(isnan(all)), vec4(1, 2, 4, 8)));
  data[34] = floatBitsToUint(INFINITY);
  data[35] = floatBitsToUint(vec2(-INFINITY, 1.0)[data[0]]);
  data[36] = uint(all.w < INFINITY) + 2u * uint(all.w > -INFINITY) + 4u * uint(infinite == INFINITY);
  data[37] = floatBitsToUint(max(-INFINITY, all.w));
  data[38] = floatBitsToUint(3.4028234e38) + floatBitsToUint(-0.0);
}
