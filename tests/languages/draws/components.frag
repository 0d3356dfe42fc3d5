// expect: draw
// Route: glslang glslang-opt
// tolerance: 0.0001
// Inputs share a location by their components, and so do outputs.
#version 450
layout(location = 0, component = 0) in float red;
layout(location = 0, component = 1) in vec3 rest;
layout(location = 1, component = 0) in vec2 low;
layout(location = 1, component = 2) in vec2 high;
layout(location = 0, component = 0) out vec3 first;
layout(location = 0, component = 3) out float last;

void main() {
  first = rest.zxy + red;
  last = low.y + 2.0 * high.x;
}
