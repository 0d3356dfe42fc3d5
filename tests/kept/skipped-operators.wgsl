// A size may hold a division or a shift that WGSL skips, as its default is not needed or its `&&` ends early.
// Signed products wrap.
// run main: u32 24 4 2 3
// run main parts=0 width=5: u32 15 5 1 3
// run main parts=-1 total=-2147483648 width=1: u32 3 1 1 3
// run main bits=40 total=-9 parts=-2: u32 4 4 1 1
// run main total=2147483647 width=2: u32 6 2 1 3
@group(0) @binding(0) var<storage, read_write> out: array<u32>;

override total = 12;
override parts = 3;
override bits = 1u;
override width = total / parts;
override tall = parts > 0 && total % parts == 0 && total * 4 > 0;
override deep = bits < 32 && (1u << bits) == 2;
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

@compute @workgroup_size(width, 1 + i32(tall), select(1, 3, deep))
fn main(@builtin(local_invocation_id) id: vec3u) { measure(id); }
