// expect: run
// Route: glslang glslang-opt glslang-1.6
// Bind: words floats uniform
// Row-major matrices that are not square keep their order in a uniform.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(std430, binding = 1) buffer Floats { mat2x4 a; mat4x2 b; mat3x2 c[2]; mat2x3 d; vec4 e; mat2 f; };
layout(std140, row_major, binding = 2) uniform Uniform {
  mat2x4 a; mat4x2 b; mat3x2 c[2]; layout(column_major) mat2x3 d;
} u;

void main() {
  a = u.a; b = u.b; c = u.c; d = u.d;
  e = u.a[data[1]] + vec4(u.c[data[1]][data[2]], u.b[3][data[0]], u.d[1].z);
  f = u.b * u.a;
}
