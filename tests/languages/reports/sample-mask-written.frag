// expect: draw
// Route: direct glslang glslang-opt
// samples: 4
// targets: rgba8unorm
// WGSL: @builtin(sample_mask)
// Matters: & int(gl_FragCoord.x)
// Only the samples of the written mask get the colour.
#version 450
layout(location = 0) out vec4 colour;

void main() {
  colour = vec4(1.0);
  gl_SampleMask[0] = 15;
  gl_SampleMask[0] &= gl_SampleMaskIn[0] & int(gl_FragCoord.x);
}
