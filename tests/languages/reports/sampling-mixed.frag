// expect: accept
// Route: direct glslang glslang-opt
// WGSL: @interpolate(perspective, sample) a:
// WGSL: @interpolate(perspective, centroid) b:
// WGSL: @interpolate(linear, sample) c:
// Each input keeps its own interpolation and sampling.
#version 450
layout(location = 0) sample in vec4 a;
layout(location = 1) centroid in vec4 b;
layout(location = 2) noperspective sample in vec4 c;
layout(location = 0) out vec4 colour;

void main() { colour = a + b + c; }
