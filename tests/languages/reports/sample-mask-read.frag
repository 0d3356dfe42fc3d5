// expect: draw
// Route: direct glslang glslang-opt
// samples: 4
// targets: rgba8unorm
// WGSL: @builtin(sample_mask)
// The mask of covered samples is an array of one word.
#version 450
layout(location = 0) out vec4 colour;

void main() { colour = vec4(gl_SampleMaskIn[0]) / 15.0; }
