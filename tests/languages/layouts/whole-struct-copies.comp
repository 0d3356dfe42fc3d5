// expect: run
// Route: glslang glslang-opt glslang-1.6 glslang-debug
// Bind: words floats uniform
// A struct with matrices is copied whole between three layouts, a local and shared memory.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
struct Inner { mat2 turn; float weight[2]; };
struct Outer { vec3 at; float id; Inner inner[2]; mat2x3 frame; };
layout(std430, binding = 1) buffer Floats { layout(row_major) Outer rows[2]; Outer columns[2]; };
layout(std140, row_major, binding = 2) uniform Uniform { Outer given; };
shared Outer kept;

Outer changed(Outer outer) {
  outer.inner[data[1]].turn[0][1] = -1.0;
  outer.frame[1].xz = outer.inner[0].turn[1];
  return outer;
}

void main() {
  kept = rows[data[1]];
  rows[1] = changed(columns[0]);
  columns[0] = given;
  rows[0].inner = columns[1].inner;
  columns[data[1]] = changed(kept);
}
