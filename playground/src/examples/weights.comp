// The source of weights.spv: glslangValidator -V -g weights.comp -o weights.spv
#version 450

// std140 gives each float of this array 16 bytes, a stride that WGSL cannot spell.
layout(std140, binding = 0) uniform Kernel { float weights[4]; } kernel;
layout(std430, binding = 1) buffer Samples { float values[]; } samples;

layout(local_size_x = 4) in;

void main() {
  uint i = gl_LocalInvocationIndex;
  samples.values[i] *= kernel.weights[i];
}
