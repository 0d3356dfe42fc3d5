// expect: run
// Route: glslang glslang-opt
// Bind: words floats
// tolerance: 0.0001
// The inverse and the determinant of each size, of matrices that are not symmetric.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(std430, binding = 1) buffer Floats { mat4 four; mat3 three; mat2 two; vec4 determinants; mat3x2 outer; mat2 parts; };

void main() {
  float x = float(data[2]);
  mat2 a = mat2(x, 1, 3, 5);
  mat3 b = mat3(x, 1, 0, -1, 3, 2, 4, 0, 5);
  mat4 c = mat4(x, 1, 0, 3, -1, 3, 2, 0, 4, 0, 5, 1, 1, -2, 0, 6);
  two = inverse(a); three = inverse(b); four = inverse(c);
  determinants = vec4(determinant(a), determinant(b), determinant(c), determinant(transpose(c) - 1.0));
  outer = outerProduct(vec2(x, 3), vec3(5, 7, 11));
  parts = matrixCompMult(a, -a) / x + mat2(b);
}
