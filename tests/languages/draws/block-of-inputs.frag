// expect: draw
// Route: glslang glslang-opt
// tolerance: 0.0001
// The members of a block of inputs take one location after another.
#version 450
layout(location = 0) in Inputs { vec4 first; vec4 second; } given;
layout(location = 0) out vec4 colour;

void main() { colour = given.first + 3.0 * given.second.yxwz; }
