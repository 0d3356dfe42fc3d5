// dialect: wgpu
// results 0:0: i64
// storage 0:1: i64 0 1 -1 7 -7 0x100000001 0x7fffffffffffffff -0x8000000000000000
// WGSL's rules for i32, at 64 bits: sums wrap, `x / 0` and `MIN / -1` are `x`, and their remainders are 0.
struct Inputs { zero: i64, one: i64, minus_one: i64, seven: i64, minus_seven: i64, wide: i64, most: i64, least: i64 }
@group(0) @binding(0) var<storage, read_write> results: array<i64>;
@group(0) @binding(1) var<storage> n: Inputs;

var<private> count = 0u;
fn put(x: i64) { results[count] = x; count++; }
fn put2(v: vec2<i64>) { put(v.x); put(v.y); }

@compute @workgroup_size(1)
fn main() {
  put(n.wide + 0xffffffffli);  // = i64 0x200000000
  put(n.one - n.wide);         // = -0x100000000
  put(n.most + n.one);         // = -0x8000000000000000
  put(n.least - n.one);        // = 0x7fffffffffffffff
  put(n.wide * n.wide);        // = 0x200000001
  put(n.most * n.minus_seven); // = -0x7ffffffffffffff9
  put(-n.wide);                // = -0x100000001
  put(-n.least);               // = -0x8000000000000000

  put(n.minus_seven / 2);      // = -3
  put(n.minus_seven % 2);      // = -1
  put(n.seven / -2);           // = -3
  put(n.seven % (n.minus_one * 2)); // = 1
  put(n.most / n.wide);        // = 0x7fffffff
  put(n.most % n.wide);        // = 0x80000000
  put(n.wide / n.zero);        // = 0x100000001
  put(n.wide % n.zero);        // = 0
  put(n.least / n.minus_one);  // = -0x8000000000000000
  put(n.least % n.minus_one);  // = 0
  // The lowest i32 is no special case here.
  put((n.one * -0x80000000li) / n.minus_one); // = 0x80000000

  let dividends = vec2(n.least, n.minus_seven);
  put2(dividends / vec2(n.minus_one, n.zero)); // = -0x8000000000000000 -7
  put2(dividends % vec2(n.minus_one, 4));      // = 0 -3
  put2(dividends / n.minus_one);               // = -0x8000000000000000 7
  put2(dividends + n.minus_one);               // = 0x7fffffffffffffff -8
  put2(n.seven * vec2(n.wide, n.minus_one));   // = 0x700000007 -7

  var x = n.most;
  x++;
  put(x);                      // = -0x8000000000000000
  x /= n.zero;
  x -= n.seven;
  put(x);                      // = 0x7ffffffffffffff9

  put(i64(n.least < n.most));  // = 1
  put(i64(n.wide == n.one));   // = 0
  put(i64(n.wide > n.seven));  // = 1
  put2(vec2<i64>(vec2(n.minus_one, n.wide) >= vec2(n.zero, n.wide))); // = 0 1
}
