// expect: run
// Route: glslang glslang-opt
// Bind: words floats uniform
// In std140 the columns of a matrix with two rows are 16 bytes apart, in storage and in a uniform.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(std140, binding = 1) buffer Floats { mat2 a; float after; mat3x2 b[2]; mat4x2 c; vec4 result; };
layout(std140, binding = 2) uniform Uniform { float first; mat2 m[3]; mat3x2 n; mat4x2 o; float last; } u;

void main() {
  uint one = data[1], two = data[2];
  result = vec4(a[one], b[one][two]) + vec4(u.m[two][one], u.o[3][one], u.last);
  a = u.m[one] * a;
  b[0] = u.n;
  b[one][one] = u.m[0][1];
  c[two].y = after + u.first;
  c[0] = u.n * vec3(1, 2, 3);
}
