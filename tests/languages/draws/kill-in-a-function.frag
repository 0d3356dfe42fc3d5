// expect: draw
// Route: glslang glslang-opt glslang-1.6
// tolerance: 0.0001
// After a kill in a function that returns a value, nothing more is stored.
#version 450
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out vec4 colour;
layout(std430, binding = 0) buffer Counts { uint before; uint after; };

float checked(int column) {
  for (int i = 0; i < 3; i++) {
    switch (column - i * 3) {
      case 1: discard;
      case 2: return float(i);
    }
  }
  if (column == 0) return 0.5;
  discard;
}

void main() {
  atomicAdd(before, 1u);
  colour = a * checked(int(gl_FragCoord.x)) + b;
  atomicAdd(after, 1u);
}
