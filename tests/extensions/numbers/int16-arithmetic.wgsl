// dialect: wgpu
// results 0:0: i32
// results 0:1: u32
// storage 0:2: i16 0 -1 -7 32767 -32768 u16 0 300 65535 u32 4 16 20
// Each result is widened only after the operation, so a target that computes in 32 bits must wrap.
enable wgpu_int16;
struct Inputs {
  zero: i16, minus_one: i16, minus_seven: i16, most: i16, least: i16,
  none: u16, some: u16, full: u16,
  by4: u32, by16: u32, by20: u32,
}
@group(0) @binding(0) var<storage, read_write> signed_results: array<i32>;
@group(0) @binding(1) var<storage, read_write> unsigned_results: array<u32>;
@group(0) @binding(2) var<storage> n: Inputs;

var<private> count: vec2u;
fn put_i(x: i32) { signed_results[count.x] = x; count.x++; }
fn put_u(x: u32) { unsigned_results[count.y] = x; count.y++; }
fn put_i2(v: vec2<i16>) { put_i(i32(v.x)); put_i(i32(v.y)); }

@compute @workgroup_size(1)
fn main() {
  put_i(i32(n.most - n.minus_one));   // = i32 -32768
  put_i(i32(n.least + n.minus_one));  // = 32767
  put_i(i32(n.most * n.minus_seven)); // = -32761
  put_i(i32(-n.least));               // = -32768
  put_i(i32((n.most + n.most) / i16(2))); // = -1
  put_i(i32(n.most + n.most < n.zero));   // = 1
  put_i(i32(n.minus_seven / i16(2))); // = -3
  put_i(i32(n.minus_seven % i16(2))); // = -1
  put_i(i32(n.minus_seven / n.zero)); // = -7
  put_i(i32(n.minus_seven % n.zero)); // = 0
  put_i(i32(n.least / n.minus_one));  // = -32768
  put_i(i32(n.least % n.minus_one));  // = 0
  put_i(i32(n.least >> n.by4));       // = -2048
  put_i(i32(n.least >> n.by20));      // = -2048
  put_i(i32(n.most << n.by4));        // = -16
  put_i(i32(~n.most));                // = -32768
  put_i(i32(bitcast<i16>(n.full)));   // = -1
  let pair = vec2(n.least, n.most);
  put_i2(pair + pair);                        // = 0 -2
  put_i2(pair / vec2(n.minus_one, n.zero));   // = -32768 32767
  put_i2(pair << vec2(n.by16, n.by20));       // = -32768 -16

  put_u(u32(n.full + n.some));        // = u32 299
  put_u(u32(n.none - n.some));        // = 65236
  put_u(u32(n.some * n.some));        // = 24464
  // This product overflows the `int` to which C promotes its operands.
  put_u(u32(n.full * n.full));        // = 1
  put_u(u32((n.full + n.full) >> 1u)); // = 32767
  put_u(u32(n.full / n.some));        // = 218
  put_u(u32(n.full % n.some));        // = 135
  put_u(u32(n.some / n.none));        // = 300
  put_u(u32(n.some % n.none));        // = 0
  put_u(u32(n.full << n.by4));        // = 0xfff0
  put_u(u32(n.full >> n.by16));       // = 0xffff
  put_u(u32(n.full >> n.by20));       // = 0xfff
  put_u(u32(~n.some));                // = 65235
  put_u(u32(~n.full == n.none));      // = 1
  put_u(u32(n.full > n.some));        // = 1
  put_u(u32(((n.full ^ n.some) & u16(0xff)) | u16(0x100))); // = 0x1d3
  put_u(u32(bitcast<u16>(n.minus_seven))); // = 65529
}
