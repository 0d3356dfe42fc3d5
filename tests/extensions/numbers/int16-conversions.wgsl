// dialect: wgpu
// results 0:0: i64
// results 0:1: f32
// storage 0:2: u64 0x100008001 i32 -65537 f32 1e9 -2.75 i16 -2 u16 0xfffe
// An integer is extended by its own sign, or cut to its low bits. A float is cut towards zero, and
// then to the range of the integer.
enable wgpu_int16;
struct Inputs { wide: u64, low: i32, huge: f32, negative: f32, minus_two: i16, high: u16 }
@group(0) @binding(0) var<storage, read_write> integer_results: array<i64>;
@group(0) @binding(1) var<storage, read_write> float_results: array<f32>;
@group(0) @binding(2) var<storage> n: Inputs;

var<private> count: vec2u;
fn put(x: i64) { integer_results[count.x] = x; count.x++; }
fn put_f(x: f32) { float_results[count.y] = x; count.y++; }

@compute @workgroup_size(1)
fn main() {
  put(i64(n.minus_two));      // = i64 -2
  put(i64(n.high));           // = 0xfffe
  put(i64(u32(n.minus_two))); // = 0xfffffffe
  put(i64(i32(n.high)));      // = 0xfffe
  put(i64(u16(n.minus_two))); // = 0xfffe
  put(i64(i16(n.high)));      // = -2
  put(i64(i16(n.wide)));      // = -32767
  put(i64(u16(n.wide)));      // = 0x8001
  put(i64(i16(n.low)));       // = -1
  put(i64(i16(n.negative)));  // = -2
  put(i64(u16(n.negative)));  // = 0
  put(i64(i16(n.huge)));      // = 32767
  put(i64(i16(-n.huge)));     // = -32768
  put(i64(u16(n.huge)));      // = 65535
  put(i64(vec2<u16>(vec2(n.negative, n.huge)).y)); // = 65535
  put(i64(u16(bool(n.high)))); // = 1
  put_f(f32(n.minus_two));    // = f32 -2
  put_f(f32(n.high));         // = 65534
}
