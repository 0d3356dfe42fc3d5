// expect: run
// Route: glslang glslang-opt
// Bind: words floats
// In the scalar layout, vectors and matrices are aligned as their components are.
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
struct Vertex { vec3 at; vec2 uv; };
layout(scalar, binding = 1) buffer Floats { float first; vec3 points[3]; vec4 colour; mat3 turn; Vertex vertices[]; };

void main() {
  uint one = data[1];
  points[one] = turn * points[2] + first;
  colour.yz = vertices[one].uv;
  turn[one] = colour.wzx;
  vertices[2] = vertices[one + 2u];
  data[32] = uint(vertices.length());
}
