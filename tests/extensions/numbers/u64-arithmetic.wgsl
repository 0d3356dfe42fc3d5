// dialect: wgpu
// results 0:0: u64
// storage 0:1: u64 0 1 7 0x100000001 0x8000000000000000 0xffffffffffffffff
// WGSL's rules for u32, at 64 bits. The top bit is no sign.
struct Inputs { zero: u64, one: u64, seven: u64, wide: u64, top: u64, most: u64 }
@group(0) @binding(0) var<storage, read_write> results: array<u64>;
@group(0) @binding(1) var<storage> n: Inputs;

var<private> count = 0u;
fn put(x: u64) { results[count] = x; count++; }
fn put2(v: vec2<u64>) { put(v.x); put(v.y); }

@compute @workgroup_size(1)
fn main() {
  put(n.most + n.seven);  // = u64 6
  put(n.zero - n.wide);   // = 0xfffffffeffffffff
  put(n.most * n.most);   // = 1
  put(n.top * n.seven);   // = 0x8000000000000000
  put(n.most / n.wide);   // = 0xffffffff
  put(n.most % n.seven);  // = 1
  put(n.top / n.most);    // = 0
  put(n.top % n.most);    // = 0x8000000000000000
  put(n.top / n.zero);    // = 0x8000000000000000
  put(n.top % n.zero);    // = 0
  // The low half of this divisor is zero.
  put(n.most / (n.wide - n.one)); // = 0xffffffff
  put2(vec2(n.wide, n.most) / vec2(n.zero, 2)); // = 0x100000001 0x7fffffffffffffff
  put2(vec2(n.wide, n.most) % vec2(n.zero, 16)); // = 0 15
  put(n.one + 18446744073709551614lu); // = 0xffffffffffffffff
  put(u64(n.top > n.seven));  // = 1
  put(u64(n.most <= n.zero)); // = 0
  put(u64(n.wide != n.one));  // = 1

  var sum = n.zero;
  for (var step = n.top; step != 0; step /= 0x10000) {
    sum += step;
  }
  put(sum); // = 0x8000800080008000
}
