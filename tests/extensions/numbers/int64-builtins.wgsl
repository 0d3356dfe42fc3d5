// dialect: wgpu
// results 0:0: u64
// results 0:1: i64
// storage 0:2: i64 0 -5 0x100000000 -0x8000000000000000 u64 3 0x8000000000000001
struct Inputs { zero: i64, minus_five: i64, wide: i64, least: i64, three: u64, top: u64 }
@group(0) @binding(0) var<storage, read_write> unsigned_results: array<u64>;
@group(0) @binding(1) var<storage, read_write> signed_results: array<i64>;
@group(0) @binding(2) var<storage> n: Inputs;

var<private> count: vec2u;
fn put_u(x: u64) { unsigned_results[count.x] = x; count.x++; }
fn put_i(x: i64) { signed_results[count.y] = x; count.y++; }
fn put_i3(v: vec3<i64>) { put_i(v.x); put_i(v.y); put_i(v.z); }

@compute @workgroup_size(1)
fn main() {
  let v = vec3(n.minus_five, n.zero, n.wide);
  put_i(abs(-n.wide));                   // = i64 0x100000000
  put_i(abs(n.least));                   // = -0x8000000000000000
  put_i3(abs(v));                        // = 5 0 0x100000000
  put_i(sign(n.least));                  // = -1
  put_i3(sign(v));                       // = -1 0 1
  put_i(min(n.minus_five, n.wide));      // = -5
  put_i(max(n.minus_five, n.wide));      // = 0x100000000
  put_i3(clamp(v, vec3(-2li), vec3(n.wide - 1))); // = -2 0 0xffffffff
  // With the bounds crossed, `clamp` is `min(max(e, low), high)`.
  put_i(clamp(n.zero, n.wide, n.minus_five));     // = -5
  // 25 + 0 + 2 to the 64th, which wraps to nothing.
  put_i(dot(v, v));                      // = 25
  put_i(select(n.least, n.wide, n.zero == 0));    // = 0x100000000
  put_i3(select(v, -v, v < vec3(1li)));  // = 5 0 0x100000000

  put_u(abs(n.top));                     // = u64 0x8000000000000001
  put_u(min(n.top, n.three));            // = 3
  put_u(max(n.top, n.three));            // = 0x8000000000000001
  put_u(clamp(n.top, n.three, 0x100000000lu));           // = 0x100000000
  put_u(dot(vec2(n.top, n.three), vec2(n.three, 0x100000000lu))); // = 0x8000000300000003
}
