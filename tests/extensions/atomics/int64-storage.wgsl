// dialect: wgpu
// results 0:0: u64
// results 0:1: i64
// storage 0:2: u64 0xffffffff i64 -1
// after 0:2: u64 0x900000009 i64 -0x700000000
// Each operation returns what the one before it left.
struct Cells { plain: atomic<u64>, with_sign: atomic<i64> }
@group(0) @binding(0) var<storage, read_write> unsigned_results: array<u64>;
@group(0) @binding(1) var<storage, read_write> signed_results: array<i64>;
@group(0) @binding(2) var<storage, read_write> cells: Cells;

var<private> count: vec2u;
fn put_u(x: u64) { unsigned_results[count.x] = x; count.x++; }
fn put_i(x: i64) { signed_results[count.y] = x; count.y++; }

@compute @workgroup_size(1)
fn main() {
  let u = &cells.plain;
  put_u(atomicAdd(u, 1lu));                  // = u64 0xffffffff
  put_u(atomicSub(u, 0x100000001lu));        // = 0x100000000
  put_u(atomicAnd(u, 0xf0000000000000fflu)); // = 0xffffffffffffffff
  put_u(atomicOr(u, 0x100000100lu));         // = 0xf0000000000000ff
  put_u(atomicXor(u, 0x1000000000000001lu)); // = 0xf0000001000001ff
  put_u(atomicMax(u, 5lu));                  // = 0xe0000001000001fe
  put_u(atomicMin(u, 0x200000000lu));        // = 0xe0000001000001fe
  put_u(atomicExchange(u, 0x300000003lu));   // = 0x200000000
  // Only the high half differs.
  let refused = atomicCompareExchangeWeak(u, 3lu, 4lu);
  put_u(refused.old_value);                  // = 0x300000003
  put_u(u64(refused.exchanged));             // = 0
  while !atomicCompareExchangeWeak(u, 0x300000003lu, 0x800000008lu).exchanged {}
  put_u(atomicLoad(u));                      // = 0x800000008
  atomicStore(u, 0x900000009lu);

  let i = &cells.with_sign;
  put_i(atomicMax(i, 0x100000000li));        // = i64 -1
  put_i(atomicMin(i, -0x200000000li));       // = 0x100000000
  put_i(atomicSub(i, 0x100000000li));        // = -0x200000000
  put_i(atomicAdd(i, -0x400000000li));       // = -0x300000000
  put_i(atomicLoad(i));                      // = -0x700000000
}
