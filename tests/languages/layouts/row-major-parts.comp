// expect: run
// Route: glslang glslang-opt
// Bind: words floats
// Matters: row_major,
// A column or a component of a row-major matrix is loaded and stored, also by a computed index.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(std430, row_major, binding = 1) buffer Floats { mat2x3 tall; mat4x2 wide; mat3 square[2]; vec4 results[4]; };

void main() {
  uint one = data[1], two = data[2];
  results[0] = vec4(tall[1], tall[one][two]);
  results[1] = vec4(wide[3], wide[two]);
  results[2] = vec4(square[one][two], square[0][1].z);
  tall[one] = vec3(-1, -2, -3);
  wide[2][one] = -4.0;
  wide[0].yx = vec2(-5, -6);
  square[one][0] += square[0][two];
  square[0][two][one] *= 2.0;
  results[3] = vec4(tall * wide[one], (vec2(1, 2) * wide).w);
}
