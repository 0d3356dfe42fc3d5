// expect: run
// Route: direct glslang glslang-opt glslang-1.6
// Override: 0=-7 1=13 2=true 7=0.25
// Constants of each type are computed from specialisation constants, some of which are given.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(constant_id = 0) const int OFFSET = 4;
layout(constant_id = 1) const uint MASK = 3u;
layout(constant_id = 2) const bool FLIPPED = false;
layout(constant_id = 7) const float SCALE = 1.5;
layout(constant_id = 9) const int KEPT = -9;
const int MIXED = (OFFSET * KEPT - 1) / 2 + (OFFSET >> 1) + (-OFFSET % 4);
const uint BITS = (~MASK ^ uint(OFFSET)) << 2 | MASK % 5u;
const bool BOTH = FLIPPED && OFFSET < 0 || MASK == 0u;
const ivec3 VECTOR = ivec3(OFFSET, KEPT, 2);
const ivec2 PART = VECTOR.yx + ivec2(1);
const uint WRAPPED = MASK * 0x20000000u - 0xf0000000u;

void main() {
  data[32] = uint(MIXED); data[33] = BITS; data[34] = BOTH ? 5u : 6u;
  data[35] = uint(PART.x * 100 + PART.y); data[36] = uint(VECTOR[data[1]]);
  data[37] = floatBitsToUint(SCALE * float(data[3])); data[38] = WRAPPED;
  switch (OFFSET) { case -7: data[39] = 1u; break; default: data[39] = 2u; }
}
