// expect: run
// Route: glslang glslang-opt glslang-1.6
// A struct with a bool, a vec3 and an atomic counter lies in a buffer, in shared memory and in a constant.
#version 450
layout(local_size_x = 1) in;
struct Entry { bool is_used; uint count; uvec3 at; };
layout(std430, binding = 0) buffer Words { Entry entries[4]; uint data[]; };
const Entry TABLE[2] = Entry[2](Entry(true, 5u, uvec3(6)), Entry(false, 7u, uvec3(8, 9, 10)));
shared Entry kept[2];

void main() {
  kept = TABLE;
  atomicAdd(kept[data[1] - 32u].count, 10u);
  atomicAdd(entries[1].count, 100u);
  entries[0] = kept[1];
  entries[2] = entries[1];
  entries[3].at = TABLE[data[1] & 1u].at.zyx;
}
