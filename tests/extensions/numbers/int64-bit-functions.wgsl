// dialect: wgpu
// results 0:0: u64
// results 0:1: i64
// storage 0:2: u64 0 0x0123456789abcd00 i64 -0x10000000000 u32 28 100
// WGSL's definitions, with a width of 64. A field that reaches past the top is cut.
struct Inputs { zero: u64, bits: u64, negative: i64, offset: u32, far: u32 }
@group(0) @binding(0) var<storage, read_write> unsigned_results: array<u64>;
@group(0) @binding(1) var<storage, read_write> signed_results: array<i64>;
@group(0) @binding(2) var<storage> n: Inputs;

var<private> count: vec2u;
fn put_u(x: u64) { unsigned_results[count.x] = x; count.x++; }
fn put_i(x: i64) { signed_results[count.y] = x; count.y++; }
fn put_u3(v: vec3<u64>) { put_u(v.x); put_u(v.y); put_u(v.z); }

@compute @workgroup_size(1)
fn main() {
  let v = vec3(n.zero, n.bits, n.zero + 0x500000000);
  put_u3(countOneBits(v));       // = u64 0 25 2
  put_u3(countLeadingZeros(v));  // = 64 7 29
  put_u3(countTrailingZeros(v)); // = 64 8 32
  put_u3(firstLeadingBit(v));    // = 0xffffffffffffffff 56 34
  put_u3(firstTrailingBit(v));   // = 0xffffffffffffffff 8 32
  put_u(reverseBits(n.bits));    // = 0x00b3d591e6a2c480
  put_u(extractBits(n.bits, n.offset, 12));    // = 0x678
  put_u(extractBits(n.bits, n.offset, n.far)); // = 0x12345678
  put_u(extractBits(n.bits, n.far, 4));        // = 0
  put_u(extractBits(n.bits, 0, n.far));        // = 0x0123456789abcd00
  put_u(insertBits(n.bits, ~n.zero, n.offset, 8));    // = 0x0123456ff9abcd00
  put_u(insertBits(n.bits, n.zero, n.offset, n.far)); // = 0x9abcd00
  put_u(insertBits(n.bits, n.zero, n.far, 4));        // = 0x0123456789abcd00

  // For a negative number, the first leading bit is the highest zero.
  put_i(firstLeadingBit(n.negative));            // = i64 39
  put_i(firstLeadingBit(i64(~n.zero)));          // = -1
  put_i(firstLeadingBit(-n.negative));           // = 40
  put_i(countOneBits(n.negative));               // = 24
  put_i(countLeadingZeros(n.negative));          // = 0
  put_i(extractBits(n.negative, n.offset, 16));  // = -0x1000
  put_i(extractBits(n.negative, n.offset, 0));   // = 0
}
