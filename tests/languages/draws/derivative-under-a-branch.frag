// expect: draw
// Route: glslang glslang-opt
// tolerance: 0.01
// A derivative and a sample stand under a branch that WGSL cannot prove to be uniform.
#version 450
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform sampler2D linear_picture;

void main() {
  colour = b;
  if (gl_FragCoord.x < 4.0) colour += texture(linear_picture, a.xy) + dFdxFine(a) + fwidthFine(b.x);
}
