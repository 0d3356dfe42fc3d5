// A size from an override, from a default that depends on it, and from an expression.
// run main: u32 24 4 3 2
// run main width=1: u32 1 1 1 1
// run main width=9 deep=1: u32 162 9 6 3
// run main width=2 height=7: u32 14 2 7 1
@group(0) @binding(0) var<storage, read_write> out: array<u32>;

override width = 4;
override height = min(width / 2 + 1 + i32(width > 8), 6);
override deep = false;
var<workgroup> seen: array<atomic<u32>, 4>;

// Gives the number of invocations, and the three sides.
fn measure(id: vec3u) {
  atomicAdd(&seen[0], 1);
  for (var axis = 0; axis < 3; axis++) { atomicMax(&seen[axis + 1], id[axis] + 1); }
  workgroupBarrier();
  if all(id == vec3(0)) {
    for (var i = 0; i < 4; i++) { out[i] = atomicLoad(&seen[i]); }
  }
}

@compute @workgroup_size(width, height, select(max(1, width >> 1u), 3, deep && width != 0))
fn main(@builtin(local_invocation_id) id: vec3u) { measure(id); }
