// dialect: wgpu
// results 0:0: i64
// storage 0:1: f16 65504 -2.5 i16 -2048 u16 0x3e00
// The highest f16 below 32768 is 32752. A 64-bit integer holds every finite f16.
enable f16, wgpu_int16;
struct Inputs { most: f16, negative: f16, whole: i16, bits: u16 }
@group(0) @binding(0) var<storage, read_write> results: array<i64>;
@group(0) @binding(1) var<storage> n: Inputs;

var<private> count = 0u;
fn put(x: i64) { results[count] = x; count++; }

@compute @workgroup_size(1)
fn main() {
  put(i64(i16(n.most)));     // = i64 32752
  put(i64(i16(-n.most)));    // = -32768
  put(i64(u16(n.most)));     // = 65504
  put(i64(u16(n.negative))); // = 0
  put(i64(-n.most));         // = -65504
  put(i64(u64(n.most)));     // = 65504
  put(i64(u64(n.negative))); // = 0
  put(i64(f16(n.whole)));    // = -2048
  put(i64(f16(i64(n.whole)) / 2)); // = -1024
  put(i64(bitcast<u16>(n.negative)));  // = 0xc100
  put(i64(bitcast<f16>(n.bits) * 2));  // = 3
}
