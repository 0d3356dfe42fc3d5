// expect: run
// Route: glslang glslang-opt
// A loaded value does not change with a later store, in a call or in the same statement.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };

uint state;
uint bump() { state += 10u; data[3] += 1u; return state; }
void fill(out uint a, inout uint b[2]) { a = b[0]; b[0] = b[1]; b[1] = state; }

void main() {
  state = data[1];
  uint old = state, cell = data[3];
  data[32] = old + bump() * state + cell;
  uint table[2] = uint[2](data[4], data[5]);
  uint copy[2] = table;
  uint at = 0u;
  fill(table[at++], copy);
  data[33] = table[0] * 100u + table[1]; data[34] = copy[0] * 100u + copy[1] + at;
  uvec4 v = uvec4(data[6], data[7], data[8], data[9]);
  v.wzyx = v; v.xy = v.yx; v[data[2]] = v[data[3] - 1u]++;
  data[35] = v.x; data[36] = v.y; data[37] = v.z; data[38] = v.w;
}
