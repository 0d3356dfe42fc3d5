// expect: run
// Route: glslang glslang-opt glslang-1.6
// Bind: words floats uniform
// One array type has a stride of 4 in storage and of 16 in a uniform.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
struct Samples { float taps[3]; };
layout(std430, binding = 1) buffer Floats { Samples tight[3]; };
layout(std140, binding = 2) uniform Uniform { Samples loose[2]; };

void main() {
  Samples local = loose[data[1]];
  local.taps[data[2]] += tight[0].taps[1];
  tight[1] = local;
  tight[2].taps = loose[0].taps;
}
