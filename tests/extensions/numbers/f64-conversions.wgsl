// dialect: wgpu
// results 0:0: i64
// results 0:1: u64
// results 0:2: f64
// storage 0:3: f64 1e300 -2.75 1099511627777.5 i64 -9007199254740991 u64 0xfffffffffffff800 u32 0xffffffff f32 0.1
// A float is cut towards zero, and then to the nearest integer that both types can hold. An f64
// holds every 32-bit integer, but not the highest of 64 bits.
enable wgpu_f64;
struct Inputs { huge: f64, negative: f64, big: f64, wide: i64, top: u64, high: u32, tenth: f32 }
@group(0) @binding(0) var<storage, read_write> signed_results: array<i64>;
@group(0) @binding(1) var<storage, read_write> unsigned_results: array<u64>;
@group(0) @binding(2) var<storage, read_write> float_results: array<f64>;
@group(0) @binding(3) var<storage> n: Inputs;

var<private> count: vec3u;
fn put_i(x: i64) { signed_results[count.x] = x; count.x++; }
fn put_u(x: u64) { unsigned_results[count.y] = x; count.y++; }
fn put_f(x: f64) { float_results[count.z] = x; count.z++; }

@compute @workgroup_size(1)
fn main() {
  put_i(i64(i32(n.negative))); // = i64 -2
  put_i(i64(i32(n.huge)));     // = 0x7fffffff
  put_i(i64(i32(-n.huge)));    // = -0x80000000
  put_i(i64(n.big));           // = 1099511627777
  put_i(i64(n.huge));          // = 0x7ffffffffffffc00
  put_i(i64(-n.huge));         // = -0x8000000000000000

  put_u(u64(u32(n.negative))); // = u64 0
  put_u(u64(u32(n.huge)));     // = 0xffffffff
  put_u(u64(n.negative));      // = 0
  put_u(u64(n.huge));          // = 0xfffffffffffff800
  put_u(vec2<u64>(vec2(n.negative, n.big)).y); // = 1099511627777
  put_u(bitcast<u64>(n.negative)); // = 0xc006000000000000
  put_u(u64(bool(n.big - 1099511627777))); // = 1

  put_f(f64(n.wide));          // = f64 -9007199254740991
  put_f(f64(n.top));           // = 18446744073709549568
  put_f(f64(n.high));          // = 4294967295
  put_f(f64(i32(n.high)));     // = -1
  put_f(f64(n.tenth));         // = 0.10000000149011612
  put_f(f64(f32(n.negative))); // = -2.75
  put_f(bitcast<f64>(u64(n.high & 0x3ff80000) << 32u)); // = 1.5
  put_f(mat2x2<f64>(mat2x2f(1, 2, n.tenth, 4))[1].x);   // = 0.10000000149011612
}
