// dialect: wgpu
// results 0:0: i32
// storage 0:1: i32 -300
// Each expression comes twice: folded, and computed at run time from a number that was loaded.
enable wgpu_int16;
@group(0) @binding(0) var<storage, read_write> results: array<i32>;
@group(0) @binding(1) var<storage> loaded: i32;

const SHORT: i16 = -300;

var<private> count = 0u;
fn put(folded: i32, computed: i32) { results[count] = folded; results[count + 1] = computed; count += 2; }

@compute @workgroup_size(1)
fn main() {
  let short = i16(loaded);
  put(i32(SHORT * i16(100)), i32(short * i16(100)));  // = i32 -30000 x2
  put(i32(SHORT / i16(7)), i32(short / i16(7)));      // = -42 x2
  put(i32(SHORT % i16(7)), i32(short % i16(7)));      // = -6 x2
  put(i32(SHORT >> 3u), i32(short >> 3u));            // = -38 x2
  put(i32(~u16(-SHORT)), i32(~u16(-short)));          // = 65235 x2
  put(i32(min(SHORT, i16(-32768))), i32(min(short, i16(-32768)))); // = -32768 x2
}
