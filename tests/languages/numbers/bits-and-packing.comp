// expect: run
// Route: glslang glslang-opt
// Bind: words floats
// tolerance: 0.00001
// The functions of GLSL.std.450 on integers, and those that pack and unpack.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(std430, binding = 1) buffer Floats { vec4 results[]; };

uint count = 0u;
void put(vec4 value) { results[count++] = value; }

void main() {
  ivec4 s = ivec4(-20, -1, 0, 44) * int(data[1]);
  uvec4 u = uvec4(s);
  put(vec4(abs(s))); put(vec4(sign(s))); put(vec4(min(s, 3))); put(vec4(max(s, -3))); put(vec4(clamp(s, -4, 9)));
  put(vec4(min(u, 50u))); put(vec4(max(u, 7u) & 255u)); put(vec4(clamp(u, 4u, 90u)));
  put(vec4(findLSB(s))); put(vec4(findMSB(s))); put(vec4(findMSB(u))); put(vec4(bitCount(s)));
  put(vec4(bitfieldExtract(s, 2, 4))); put(vec4(bitfieldExtract(u, 2, int(data[4]))));
  put(vec4(bitfieldInsert(s, s.wzyx, 1, 3))); put(vec4(bitfieldReverse(u) >> 24)); put(vec4(s >> 2));
  vec4 x = vec4(-1.5, -0.2, 0.4, 1.0) * float(data[1]);
  data[32] = packSnorm4x8(x); data[33] = packUnorm4x8(x);
  data[34] = packSnorm2x16(x.yz); data[35] = packUnorm2x16(x.zw); data[36] = packHalf2x16(x.xw);
  uint word = 0x80c1407fu + data[0];
  put(unpackSnorm4x8(word)); put(unpackUnorm4x8(word));
  put(vec4(unpackSnorm2x16(word), unpackUnorm2x16(word))); put(unpackHalf2x16((word << 16) | 0xc100u).xyxy);
}
