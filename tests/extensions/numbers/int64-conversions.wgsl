// dialect: wgpu
// results 0:0: i64
// results 0:1: u64
// results 0:2: f32
// storage 0:3: i64 -0x1fffffffe u64 0xffffff0000000000 i32 -2 u32 0xfffffffe f32 1e30 -2.75 1e10 pad 4
// An integer is extended by its own sign, or cut to its low bits. A float is cut towards zero, and
// then to the nearest integer that both types can hold.
struct Inputs { wide: i64, top: u64, minus_two: i32, high: u32, huge: f32, negative: f32, large: f32 }
@group(0) @binding(0) var<storage, read_write> signed_results: array<i64>;
@group(0) @binding(1) var<storage, read_write> unsigned_results: array<u64>;
@group(0) @binding(2) var<storage, read_write> float_results: array<f32>;
@group(0) @binding(3) var<storage> n: Inputs;

var<private> count: vec3u;
fn put_i(x: i64) { signed_results[count.x] = x; count.x++; }
fn put_u(x: u64) { unsigned_results[count.y] = x; count.y++; }
fn put_f(x: f32) { float_results[count.z] = x; count.z++; }

@compute @workgroup_size(1)
fn main() {
  put_i(i64(n.minus_two));    // = i64 -2
  put_i(i64(n.high));         // = 0xfffffffe
  put_i(i64(n.top));          // = -0x10000000000
  put_i(i64(i32(n.wide)));    // = 2
  put_i(i64(i32(n.top >> 16u))); // = -0x1000000
  put_i(i64(n.negative));     // = -2
  put_i(i64(n.large));        // = 10000000000
  put_i(i64(n.huge));         // = 0x7fffff8000000000
  put_i(i64(-n.huge));        // = -0x8000000000000000
  let both = vec2<i64>(vec2(n.huge, n.negative));
  put_i(both.x);              // = 0x7fffff8000000000
  put_i(both.y);              // = -2
  // The low half of this is zero.
  put_i(i64(bool(n.top)));    // = 1

  put_u(u64(n.minus_two));    // = u64 0xfffffffffffffffe
  put_u(u64(n.high));         // = 0xfffffffe
  put_u(u64(n.wide));         // = 0xfffffffe00000002
  put_u(u64(u32(n.wide)));    // = 2
  put_u(u64(n.negative));     // = 0
  put_u(u64(n.large));        // = 10000000000
  put_u(u64(n.huge));         // = 0xffffff0000000000
  put_u(vec2<u64>(vec2(n.minus_two, 1)).x); // = 0xfffffffffffffffe

  put_f(f32(n.top));          // = f32 18446742974197923840
  put_f(f32(n.wide - 2));     // = -8589934592
  put_f(vec2f(vec2(n.top, 1)).x); // = 18446742974197923840
}
