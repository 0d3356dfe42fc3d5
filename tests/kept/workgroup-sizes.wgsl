// Each entry point of a module has a size of its own.
// run plain n=5: u32 5 5 1 1
// run plain n=64: u32 64 64 1 1
// run computed n=5: u32 54 2 9 3
// run computed n=3 shift=-2: u32 20 2 5 2
// run fixed n=5: u32 6 3 2 1
@group(0) @binding(0) var<storage, read_write> out: array<u32>;

override n: u32;
override shift = -7;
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

@compute @workgroup_size(n)
fn plain(@builtin(local_invocation_id) id: vec3u) { measure(id); }

@compute @workgroup_size(2, n * 2 - 1, u32(-(shift % 4)))
fn computed(@builtin(local_invocation_id) id: vec3u) { measure(id); }

@compute @workgroup_size(3, 2)
fn fixed(@builtin(local_invocation_id) id: vec3u) { measure(id); }
