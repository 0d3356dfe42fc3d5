// The vertex shader of every draw. WebGPU wants both stages to agree on the sampling of a value.
#version 450
#ifndef SAMPLING
#define SAMPLING
#endif
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 colour;
layout(location = 0) SAMPLING out vec4 a;
layout(location = 1) out vec4 b;

void main() {
  gl_Position = position;
  a = colour;
  b = colour.wzyx;
}
