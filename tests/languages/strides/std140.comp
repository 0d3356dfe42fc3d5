// expect: run
// Route: direct glslang glslang-opt glslang-1.6
// Bind: words floats uniform
// Arrays of scalars and of pairs have a stride of 16 in std140, in storage and in a uniform.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(std140, binding = 1) buffer Floats { float singles[4]; vec2 pairs[3]; float grid[2][3]; float last; float rest[]; };
layout(std140, binding = 2) uniform Uniform { float singles[4]; vec2 pairs[3]; float last; } u;

float total(float all[4]) { return all[0] + 2.0 * all[1] + 4.0 * all[3]; }

void main() {
  uint two = data[2];
  rest[two] = singles[two] + u.singles[two + 1u] + u.last;
  rest[0] = total(singles) - total(u.singles);
  singles = u.singles;
  pairs[two] = u.pairs[1].yx;
  grid[1][two] = grid[0][1] + last;
  data[32] = uint(rest.length());
}
