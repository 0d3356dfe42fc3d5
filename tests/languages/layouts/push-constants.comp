// expect: run
// Route: glslang glslang-opt
// Bind: words floats push
// Push constants keep their offsets and the order of a row-major matrix.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(std430, binding = 1) buffer Floats { mat3x2 copy; vec4 result; };
layout(push_constant) uniform Push { layout(offset = 8) float scale; layout(row_major) mat3x2 m; vec2 shift; } push;

void main() {
  copy = push.m;
  result = vec4(push.m[data[2]] + push.shift, push.scale, push.m[1][data[1]]);
}
