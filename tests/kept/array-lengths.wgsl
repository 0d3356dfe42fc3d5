// Workgroup arrays whose lengths are overrides are zeroed whole, and their indices are checked against those lengths.
// run main: u32 0 7 16 7
// run main n=1: u32 0 1 4 1
// run main n=40 size=3: u32 0 40 82 40
// run main n=2 size=64 length=5: u32 0 2 5 2
// run short n=3: u32 0 3
@group(0) @binding(0) var<storage, read_write> out: array<u32>;

override n = 7u;
override size = n;
override length = n * 2 + 2;
var<workgroup> first: array<u32, n>;
var<workgroup> second: array<atomic<u32>, length>;
var<workgroup> third: array<vec2u, n + 0>;

fn mark(all: ptr<workgroup, array<u32, n>>) -> u32 {
  var bits = 0u;
  for (var i = 0u; i < n; i++) { bits |= all[i]; }
  // Past the end, each turn overwrites the last element.
  for (var i = 0u; i < 100; i++) { all[i] = select(1u, 0u, i >= n && i < 99); }
  return bits;
}

fn count() -> u32 {
  var total = 0u;
  for (var i = 0u; i < n; i++) { total += first[i]; }
  return total;
}

@compute @workgroup_size(size)
fn main(@builtin(local_invocation_index) index: u32) {
  if index > 0 { return; }
  out[0] = mark(&first);
  out[1] = count();
  // Counts the elements that are zero when they are first met.
  out[2] = 0;
  out[3] = 0;
  for (var i = 0u; i < 100; i++) {
    out[2] += u32(atomicAdd(&second[i], 1) == 0);
    out[3] += u32(third[i].y == 0);
    third[i].y = 1;
  }
}

@compute @workgroup_size(1)
fn short() {
  out[0] = mark(&first);
  out[1] = count();
}
