// dialect: wgpu
// results 0:0: u16
// results 0:1: i16
// storage 0:2: u16 0 0x1234 i16 -256 pad 2 u32 4 100
// WGSL's definitions, with a width of 16. A field that reaches past the top is cut.
enable wgpu_int16;
struct Inputs { zero: u16, bits: u16, negative: i16, offset: u32, far: u32 }
@group(0) @binding(0) var<storage, read_write> unsigned_results: array<u16>;
@group(0) @binding(1) var<storage, read_write> signed_results: array<i16>;
@group(0) @binding(2) var<storage> n: Inputs;

var<private> count: vec2u;
fn put_u(x: u16) { unsigned_results[count.x] = x; count.x++; }
fn put_i(x: i16) { signed_results[count.y] = x; count.y++; }
fn put_u2(v: vec2<u16>) { put_u(v.x); put_u(v.y); }

@compute @workgroup_size(1)
fn main() {
  let v = vec2(n.zero, n.bits);
  put_u2(countOneBits(v));       // = u16 0 5
  put_u2(countLeadingZeros(v));  // = 16 3
  put_u2(countTrailingZeros(v)); // = 16 2
  put_u2(firstLeadingBit(v));    // = 0xffff 12
  put_u2(firstTrailingBit(v));   // = 0xffff 2
  put_u(reverseBits(n.bits));    // = 0x2c48
  put_u(extractBits(n.bits, n.offset, 8));            // = 0x23
  put_u(extractBits(n.bits, n.offset, n.far));        // = 0x123
  put_u(insertBits(n.bits, ~n.zero, n.offset, 4));    // = 0x12f4
  put_u(insertBits(n.bits, n.zero, n.offset, n.far)); // = 0x4

  put_i(firstLeadingBit(n.negative));               // = i16 7
  put_i(countOneBits(n.negative));                  // = 8
  put_i(countLeadingZeros(n.negative));             // = 0
  put_i(reverseBits(n.negative));                   // = 255
  put_i(extractBits(n.negative, n.offset, 8));      // = -16
  put_i(extractBits(n.negative, n.offset, n.far));  // = -16
}
