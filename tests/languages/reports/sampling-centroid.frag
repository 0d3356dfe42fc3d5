// expect: draw
// Route: direct glslang glslang-opt
// Flags: -DSAMPLING=centroid
// samples: 4
// targets: rgba8unorm
// WGSL: @interpolate(perspective, centroid)
// Matters: centroid
// An input keeps its `centroid` qualifier.
#version 450
layout(location = 0) centroid in vec4 a;
layout(location = 0) out vec4 colour;

void main() { colour = floor(fract(a * 5.0) * 4.0) * 16.0 / 255.0; }
