// expect: draw
// Route: direct glslang glslang-opt
// Flags: -DSAMPLING=sample
// samples: 4
// targets: rgba8unorm
// WGSL: @interpolate(perspective, sample)
// Matters: sample
// An input keeps its `sample` qualifier.
#version 450
layout(location = 0) sample in vec4 a;
layout(location = 0) out vec4 colour;

void main() { colour = floor(fract(a * 5.0) * 4.0) * 16.0 / 255.0; }
