// expect: run
// Route: glslang glslang-opt
// Bind: words floats
// Flags: --target-env vulkan1.1
// Halves are stored, converted and packed.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(std430, binding = 1) buffer Halves { f16vec4 whole; float16_t parts[4]; vec2 wide; };

void main() {
  whole = f16vec4(data[1], data[2], data[3], data[5]) * float16_t(0.25);
  parts[data[3]] = whole.w - float16_t(2.0);
  wide = vec2(unpackFloat2x16(0x3c00c100u + data[0]));
  data[32] = packFloat2x16(whole.zy);
}
