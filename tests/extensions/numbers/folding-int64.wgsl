// dialect: wgpu
// results 0:0: i64
// storage 0:1: i64 0
// Each expression comes twice: folded, and computed at run time from a zero that was loaded.
@group(0) @binding(0) var<storage, read_write> results: array<i64>;
@group(0) @binding(1) var<storage> zero: i64;

const WIDE = 0x123456789abcdefli;
const TOP = 0xfedcba9876543210lu;
const TABLE = array(vec2(1li, -2li), vec2(WIDE, -WIDE));
const_assert WIDE > 0x7fffffffli && TOP > 1lu;

var<private> count = 0u;
fn put(folded: i64, computed: i64) { results[count] = folded; results[count + 1] = computed; count += 2; }

@compute @workgroup_size(1)
fn main() {
  let wide = WIDE + zero;
  let top = TOP + u64(zero);
  // An f64 could not hold these exactly.
  put(WIDE + 2, wide + 2);                   // = i64 0x123456789abcdf1 x2
  put(WIDE * -16, wide * -16);               // = -0x123456789abcdef0 x2
  put(-WIDE / 0x100, -wide / 0x100);         // = -0x123456789abcd x2
  put(-WIDE % 0x100, -wide % 0x100);         // = -0xef x2
  put(-WIDE >> 40u, -wide >> 40u);           // = -0x12346 x2
  put(i64(TOP >> 36u), i64(top >> 36u));     // = 0xfedcba9 x2
  put(i64(TOP / 0x10), i64(top / 0x10));     // = 0xfedcba987654321 x2
  put(i64(~TOP), i64(~top));                 // = 0x123456789abcdef x2
  put(1li << 62u, (zero + 1) << 62u);        // = 0x4000000000000000 x2
  put(i64(max(TOP, 1lu) & 0xff), i64(max(top, 1lu) & 0xff)); // = 0x10 x2
  put(abs(-WIDE), abs(-wide));               // = 0x123456789abcdef x2
  put(i64(u32(TOP)), i64(u32(top)));         // = 0x76543210 x2
  put(i64(1e10f), i64(f32(zero) + 1e10f));   // = 10000000000 x2
  put(TABLE[1].y, TABLE[u32(zero) + 1].y);   // = -0x123456789abcdef x2
  put(-0x7fffffffffffffffli - 1, zero - 0x7fffffffffffffffli - 1); // = -0x8000000000000000 x2
}
