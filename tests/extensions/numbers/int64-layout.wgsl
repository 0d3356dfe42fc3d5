// dialect: wgpu
// A 64-bit number has size and alignment 8. Vectors of two align to 16, and those of three and four to 32.
// uniform 0:0: u32 1 pad 4 i64 -2 u64 3 4 u32 5 pad 28 i64 6 7 -8 u64 9 10 11 12 13 u64 14 15 16 17
// storage 0:1: pad 160
// after 0:1: u32 1 pad 4 i64 -2 u64 3 4 u32 5 pad 28 i64 6 7 -8 u64 9 10 11 12 13 u64 14 15 16 17
// storage 0:2: u32 2 pad 28 u64 1 2 3 pad 8 u64 4 5 6 pad 8 u64 7 8 9 pad 8
// after 0:2: u32 3 pad 28 u64 10 11 12 pad 8 u64 4 17 6 pad 8 u64 7 8 1 pad 8
struct Mixed {
  small: u32,                  // 0
  one: i64,                    // 8
  two: vec2<u64>,              // 16
  between: u32,                // 32
  three: vec3<i64>,            // 64
  tail: u64,                   // 88
  four: vec4<u64>,             // 96
  pairs: array<vec2<u64>, 2>,  // 128
}
struct Open { index: u32, rows: array<vec3<u64>> }
@group(0) @binding(0) var<uniform> source: Mixed;
@group(0) @binding(1) var<storage, read_write> copy: Mixed;
@group(0) @binding(2) var<storage, read_write> open: Open;

var<workgroup> between: Mixed;

@compute @workgroup_size(1)
fn main() {
  let was_zero = between.three.z == 0 && between.pairs[1].y == 0;
  between = source;
  copy = between;
  let at = open.index;
  open.rows[0] = copy.four.xyz;
  open.rows[1].y = source.pairs[at - 1][at - 1];
  open.rows[at][at] = u64(was_zero);
  open.index = arrayLength(&open.rows);
}
