// dialect: wgpu
// results 0:0: u64
// results 0:1: i64
// storage 0:2: u64 0x8123456789abcdef i64 -0x100000000 u32 4 32 63 64 68 0xffffffff
// A shift at run time takes its count modulo 64, and `>>` copies the sign of an i64.
struct Inputs { bits: u64, negative: i64, by4: u32, by32: u32, by63: u32, by64: u32, by68: u32, by_most: u32 }
@group(0) @binding(0) var<storage, read_write> unsigned_results: array<u64>;
@group(0) @binding(1) var<storage, read_write> signed_results: array<i64>;
@group(0) @binding(2) var<storage> n: Inputs;

var<private> count: vec2u;
fn put_u(x: u64) { unsigned_results[count.x] = x; count.x++; }
fn put_i(x: i64) { signed_results[count.y] = x; count.y++; }

@compute @workgroup_size(1)
fn main() {
  put_u(n.bits << n.by4);      // = u64 0x123456789abcdef0
  put_u(n.bits << n.by32);     // = 0x89abcdef00000000
  put_u(n.bits << 40u);        // = 0xabcdef0000000000
  put_u(n.bits << n.by64);     // = 0x8123456789abcdef
  put_u(n.bits << n.by68);     // = 0x123456789abcdef0
  put_u(n.bits << n.by_most);  // = 0x8000000000000000
  put_u(n.bits >> n.by32);     // = 0x81234567
  put_u(n.bits >> n.by63);     // = 1
  put_u(n.bits >> n.by68);     // = 0x08123456789abcde
  put_u(1lu << n.by63);        // = 0x8000000000000000
  let shifted = vec2(n.bits) >> vec2(n.by64, 36);
  put_u(shifted.x);            // = 0x8123456789abcdef
  put_u(shifted.y);            // = 0x8123456
  put_u(~n.bits);              // = 0x7edcba9876543210
  put_u(n.bits & 0xff000000ff000000lu); // = 0x8100000089000000
  put_u(n.bits | 0x0f0000000000000flu); // = 0x8f23456789abcdef
  put_u(n.bits ^ 0xffffffff00000000lu); // = 0x7edcba9889abcdef
  put_u(bitcast<u64>(n.negative));      // = 0xffffffff00000000

  put_i(n.negative >> n.by4);  // = i64 -0x10000000
  put_i(n.negative >> n.by63); // = -1
  put_i(n.negative >> n.by68); // = -0x10000000
  put_i(n.negative << n.by68); // = -0x1000000000
  put_i(n.negative << n.by32); // = 0
  put_i(~n.negative);          // = 0xffffffff
  put_i(bitcast<vec2<i64>>(vec2(n.bits, 5)).x); // = -0x7edcba9876543211
}
