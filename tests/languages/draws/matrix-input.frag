// expect: draw
// Route: glslang glslang-opt
// tolerance: 0.0001
// A matrix input takes a location for each column, and is indexed by a computed value.
#version 450
layout(location = 0) in mat2x4 both;
layout(location = 0) out vec4 colour;

void main() { colour = both[int(gl_FragCoord.y) & 1] + both * vec2(2, 5); }
