// expect: draw
// Route: glslang glslang-1.6
// tolerance: 0.0001
// A demoted invocation goes on, so its neighbours still get their derivatives.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out vec4 colour;

void main() {
  if ((int(gl_FragCoord.x) + int(gl_FragCoord.y)) % 3 == 0) demote;
  colour = dFdxFine(a * b) + dFdyFine(a);
}
