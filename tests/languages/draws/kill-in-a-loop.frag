// expect: draw
// Route: glslang glslang-opt
// tolerance: 0.0001
// A kill ends a loop that nothing else would end.
#version 450
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out vec4 colour;

void main() {
  int steps = int(gl_FragCoord.x) + int(gl_FragCoord.y);
  while (steps != 6) {
    if (steps < 0) discard;
    steps -= 2;
  }
  colour = a + b * float(steps);
}
