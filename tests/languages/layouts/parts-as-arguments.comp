// expect: run
// Route: glslang glslang-opt
// Bind: words floats
// tolerance: 0.0001
// A column of a row-major matrix is an `inout` argument, and the place where modf stores.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(std140, row_major, binding = 1) buffer Floats { mat3x2 m; mat2x4 pair[2]; vec2 fraction; };

void flip(inout vec2 column, out mat2x4 whole) {
  column = column.yx;
  whole = mat2x4(column.xyxy, -column.yyxx);
}

void main() {
  flip(m[data[2]], pair[data[1]]);
  fraction = modf(m[0] * 0.3, m[data[1]]);
  pair[0] *= mat2(1, 2, 3, 4);
  pair[0][1]++;
}
