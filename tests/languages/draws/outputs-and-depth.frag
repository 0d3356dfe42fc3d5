// expect: draw
// Route: glslang glslang-opt
// tolerance: 0.0001
// targets: rgba32float rgba32float
// depth: less
// An output is read back and written in parts before an early return, and so is the depth.
#version 450
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out vec4 colours[2];

void shade() { colours[1].zw = colours[0].yx * 2.0; }

void main() {
  colours[0] = a;
  colours[1] = vec4(gl_FragCoord.zw, 0, 0);
  gl_FragDepth = 1.0 - gl_FragCoord.z;
  if (!gl_FrontFacing) return;
  shade();
  colours[int(gl_FragCoord.x) & 1].x += b.y;
  gl_FragDepth *= 0.5;
}
