// expect: run
// Route: glslang glslang-opt
// Bind: words floats
// An array of row-major matrices that has no fixed size keeps its length and its order.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(std140, row_major, binding = 1) buffer Floats { vec2 head; mat3x2 all[]; };

void main() {
  data[32] = uint(all.length());
  all[all.length() - 1] = all[data[2]] * 2.0;
  all[data[3]][1] = all[0][data[2]] + head;
  all[5][data[2]][data[1]] = all[6][1][0];
}
